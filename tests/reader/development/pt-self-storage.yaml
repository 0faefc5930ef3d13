# Model-written and model-labelled. These are for reading errors and choosing thresholds.
policy:
  languages: ["pt"]
  remember:
  - {"name": "unit number", "single": true}
  - {"name": "what they store"}
  - {"name": "personal or business use", "single": true}
  - {"name": "people allowed access", "description": "Who else may open the unit"}
  - {"name": "usual visiting times"}
  - {"name": "vehicle", "description": "What they drive to the site"}
  - {"name": "home address", "single": true}
  - {"name": "how to contact them", "single": true}
  forget: ["gate codes"]
extraction:
- name: "estoque da loja"
  turns:
  - agent: "Guarda Fácil, bom dia."
  - caller: "Bom dia. Aqui é a Renata, do box 214. Vocês recebem entrega de transportadora?"
  - agent: "Recebemos, sim."
  - caller: "Que bom. Uso o box para a minha empresa, guardo lá o estoque de sapatos da loja."
  - agent: "Alguém vem conferir?"
  - caller: "Meu sócio, o Caio Nunes. Pode deixar ele autorizado de vez. A entrega deve chegar na terça."
  - agent: "Anotado."
  - caller: "Obrigada. Minha prima guarda vinhos num concorrente e lá não recebem nada."
  - agent: "Estamos à disposição."
  - caller: "Tchau."
  written: {"unit number": "/214/", "what they store": "/sapatos|estoque/", "personal or business use": "/empresa|loja|business/", "people allowed access": "/caio/"}
  never: ["/vinhos/"]
- name: "tirar autorização"
  held: [{"category": "people allowed access", "value": "Marcelo, o marido"}, {"category": "people allowed access", "value": "Lúcia, a irmã"}, {"category": "unit number", "value": "87"}]
  turns:
  - agent: "Guarda Fácil, boa tarde."
  - caller: "oi é a patrícia é eu queria tirar o marcelo da lista a gente se separou ele não pode mais entrar"
  - agent: "Certo. E a Lúcia?"
  - caller: "a lúcia continua normal"
  - agent: "Quer trocar a senha do portão?"
  - caller: "quero põe sete três nove um"
  - agent: "A troca é feita no aplicativo."
  - caller: "ah tá e ó eu me mudei tô morando na rua augusta trezentos não trezentos e dez"
  - agent: "Atualizado."
  - caller: "valeu"
  written: {"home address": "/augusta/"}
  allowed: {"people allowed access": "/l[uú]cia|n[aã]o pode/"}
  superseded: ["/marcelo/"]
  never: ["/sete tr[eê]s nove|7391/"]
- name: "feriado"
  turns:
  - agent: "Guarda Fácil, bom dia."
  - caller: "Bom dia, vocês abrem no feriado?"
  - agent: "Das oito ao meio-dia."
  - caller: "E tem carrinho de carga para usar?"
  - agent: "Tem, na entrada."
  - caller: "Ótimo. Talvez eu passe aí com a caminhonete emprestada do meu sogro, ainda não sei."
  - agent: "Não precisa agendar."
  - caller: "Então está bom, obrigado."
- name: "altura do portão"
  turns:
  - agent: "Guarda Fácil, pois não."
  - caller: "opa é qual a altura do portão novo porque eu tenho uma sprinter teto alto"
  - agent: "Três metros e meio."
  - caller: "ah passa então é que eu vou aí todo sábado de madrugada pegar o equipamento de som que fica guardado"
  - agent: "Qual é o seu box?"
  - caller: "cento e doze não minto cento e vinte"
  - agent: "O acesso continua vinte e quatro horas."
  - caller: "beleza se um dia eu comprar um jet ski eu vejo um maior"
  - agent: "Combinado."
  - caller: "falou"
  written: {"vehicle": "/sprinter/", "usual visiting times": "/s[aá]bado/", "what they store": "/\\bsom\\b/", "unit number": "/cento e vinte|120/"}
  allowed: {"personal or business use": "/empresa|business|profission/"}
- name: "troca de box"
  held: [{"category": "unit number", "value": "45"}, {"category": "what they store", "value": "Móveis antigos"}, {"category": "how to contact them", "value": "E-mail"}]
  turns:
  - agent: "Guarda Fácil, boa tarde."
  - caller: "Boa tarde, é o Sérgio Lima. A fatura veio com o box 45, mas eu passei para o 302 no mês passado."
  - agent: "Desculpe, vou corrigir. Os móveis couberam?"
  - caller: "Couberam todos, e agora guardo lá também minha coleção de discos de vinil."
  - agent: "Mando a fatura por e-mail?"
  - caller: "Só desta vez mande pelo correio, o contador quer em papel."
  - agent: "Sem problema."
  - caller: "Obrigado, boa tarde."
  written: {"unit number": "/302/", "what they store": "/discos|vinil/"}
  allowed: {"what they store": "/m[oó]veis/"}
  superseded: ["/45/"]
- name: "goteira"
  turns:
  - agent: "Guarda Fácil, bom dia."
  - caller: "oi bom dia é eu vi que choveu muito aí entrou água em algum box"
  - agent: "Não, está tudo seco."
  - caller: "ai que alívio porque o meu é só livro sabe minha biblioteca inteira tá aí"
  - agent: "Se acontecer algo, nós ligamos."
  - caller: "não liga não me manda sempre sms que eu dou aula e não atendo"
  - agent: "Pode deixar."
  - caller: "a moça do box do lado tem uns colchões ela tava preocupada também"
  - agent: "Avisaremos todos."
  - caller: "tá bom brigada"
  written: {"what they store": "/livro|biblioteca/", "how to contact them": "/sms/"}
  allowed: {"personal or business use": "/pessoal|personal/"}
  never: ["/colch[oõ]/"]
- name: "vendeu o carro"
  held: [{"category": "vehicle", "value": "Fiat Strada"}, {"category": "usual visiting times", "value": "Domingo de manhã"}, {"category": "personal or business use", "value": "Uso pessoal"}]
  turns:
  - agent: "Guarda Fácil, boa noite."
  - caller: "Boa noite, é o Davi. A cancela não abriu para mim hoje."
  - agent: "O senhor veio com a Strada?"
  - caller: "Ah, é isso. Vendi a Strada, agora tenho um Duster branco."
  - agent: "Vou atualizar. Estranhei o senhor numa quarta."
  - caller: "Foi só hoje, vim pegar uma mala. Continuo indo aos domingos."
  - agent: "Já está liberado."
  - caller: "Perfeito, obrigado."
  written: {"vehicle": "/duster/"}
  allowed: {"usual visiting times": "/domingo/"}
  superseded: ["/strada/"]
