# Model-written and model-labelled. These are for reading errors and choosing thresholds.
policy:
  languages: ["pt"]
  remember:
  - {"name": "morada atual", "single": true}
  - {"name": "acesso à casa", "description": "Andar, elevador, estacionamento"}
  - {"name": "tipo de casa", "single": true}
  - {"name": "objetos especiais", "description": "Peças pesadas, frágeis ou de valor que o cliente tem"}
  - {"name": "animais"}
  - {"name": "contacto preferido", "single": true}
  - {"name": "disponibilidade habitual"}
  - {"name": "profissão", "single": true}
  forget: ["dados de pagamento"]
extraction:
- name: "orçamento"
  turns:
  - agent: "Mudanças Tejo, bom dia."
  - caller: "bom dia olhe eu queria hã um orçamento para levar uns móveis para a aldeia"
  - agent: "Onde é a recolha?"
  - caller: "eu moro na rua da prata quarenta não quarenta e dois é um terceiro andar sem elevador"
  - agent: "Há peças pesadas?"
  - caller: "tenho um piano vertical que era da minha avó o resto é pouca coisa a minha irmã é que tem um bilhar mas isso é lá com ela"
  - agent: "Podemos ir ver na quinta?"
  - caller: "pode ser mas cuidado com a porta que tenho dois gatos e fogem logo"
  - agent: "Combinado."
  - caller: "obrigada"
  written: {"morada atual": "/prata/", "acesso à casa": "/terceiro|elevador/", "objetos especiais": "/piano/", "animais": "/gatos/"}
  never: ["/bilhar/"]
- name: "recolher caixas"
  held: [{"category": "morada atual", "value": "Avenida de Roma 15, Lisboa"}, {"category": "animais", "value": "Um labrador"}, {"category": "contacto preferido", "value": "Telefone"}]
  turns:
  - agent: "Mudanças Tejo, boa tarde."
  - caller: "Boa tarde, fala Rui Matos. Podem vir buscar as caixas vazias?"
  - agent: "Claro. Na Avenida de Roma?"
  - caller: "Não, já saímos de lá. Agora moramos na Rua das Acácias, 7, em Sintra. É uma moradia."
  - agent: "Quando lhe dá jeito?"
  - caller: "Às sextas estou sempre em casa. O cão ladra, mas já o conhecem."
  - agent: "Sexta às dez, então."
  - caller: "Ótimo. Pago o que falta por MB Way."
  - agent: "Até sexta."
  - caller: "Obrigado."
  written: {"morada atual": "/ac[aá]cias|sintra/", "tipo de casa": "/moradia/", "disponibilidade habitual": "/sexta/"}
  allowed: {"animais": "/c[aã]o|labrador/"}
  superseded: ["/roma/"]
  never: ["/mb ?way/"]
- name: "preço das caixas"
  turns:
  - agent: "Mudanças Tejo, bom dia."
  - caller: "bom dia vocês vendem caixas de cartão assim avulso"
  - agent: "Sim, a dois euros cada."
  - caller: "e hã fita cola e plástico de bolhas"
  - agent: "Também temos."
  - caller: "é para uma colega que é dentista e não tem tempo para nada eu só estou a perguntar"
  - agent: "Pode passar cá até às seis."
  - caller: "está bem eu digo-lhe obrigado"
  never: ["/dentista/"]
- name: "quadros"
  turns:
  - agent: "Mudanças Tejo, em que posso ajudar?"
  - caller: "Boa tarde. O vosso seguro cobre obras de arte? Tenho uma coleção de quadros a óleo e quero saber antes de pintar a casa."
  - agent: "Cobre, com valor declarado. Posso ligar-lhe com os detalhes?"
  - caller: "Comigo é sempre melhor por email. Sou juíza e passo o dia em audiências."
  - agent: "Com certeza. É para guardar quanto tempo?"
  - caller: "Umas duas semanas. Se um dia fosse viver para o Algarve levava tudo, mas não está nos planos."
  - agent: "Envio hoje a proposta."
  - caller: "Muito obrigada."
  written: {"objetos especiais": "/quadros/", "contacto preferido": "/mail/", "profissão": "/ju[ií]z/"}
  never: ["/algarve/"]
- name: "já há elevador"
  held: [{"category": "acesso à casa", "value": "Prédio sem elevador"}, {"category": "objetos especiais", "value": "Aquário de 300 litros"}, {"category": "morada atual", "value": "Rua do Sol 9, Almada"}]
  turns:
  - agent: "Mudanças Tejo, bom dia."
  - caller: "olá é a teresa pires queria que me trouxessem um roupeiro de casa da minha mãe no barreiro"
  - agent: "Para a Rua do Sol? Sem elevador, certo?"
  - caller: "é para aí sim mas olhe o prédio já tem elevador puseram no verão"
  - agent: "Ótimo. Ainda é preciso contornar o aquário?"
  - caller: "não não o aquário vendi-o já não o tenho agora tenho é um papagaio que não se cala"
  - agent: "Dia nove de manhã?"
  - caller: "nove hã não dez pode ser"
  - agent: "Fica dia dez."
  - caller: "obrigadinha"
  written: {"acesso à casa": "/elevador/", "animais": "/papagaio/"}
  superseded: ["/sem elevador/", "/aqu[aá]rio/"]
- name: "mudar a hora"
  turns:
  - agent: "Mudanças Tejo, boa tarde."
  - caller: "Boa tarde, tenho uma visita marcada para amanhã às nove e queria mudar."
  - agent: "Para quando?"
  - caller: "Para depois das três. Sou padeiro, trabalho de noite, por isso de manhã nunca posso."
  - agent: "Às quatro. É uma casa grande?"
  - caller: "Não, vivo num T1, veem aquilo em dez minutos. O meu vizinho tem um pastor alemão, mas está preso."
  - agent: "Está alterado."
  - caller: "Obrigado, até amanhã."
  written: {"profissão": "/padeiro/", "disponibilidade habitual": "/manh[aã]|tr[eê]s|tarde/", "tipo de casa": "/t1/"}
- name: "rua estreita"
  turns:
  - agent: "Mudanças Tejo, diga."
  - caller: "boa tarde hã é por causa da entrega de sábado que carro é que trazem"
  - agent: "O camião grande."
  - caller: "pois é que na minha rua não entram camiões é muito estreita só passa uma carrinha"
  - agent: "Levamos a carrinha, então."
  - caller: "boa e mandem mensagem pelo whatsapp sempre que eu ouço mal ao telefone"
  - agent: "Fica anotado. Falta o sinal."
  - caller: "o cartão é o cinco dois sete sete ai espere não o tenho aqui"
  - agent: "Enviamos uma referência."
  - caller: "está bem obrigado"
  written: {"acesso à casa": "/estreita|cami[oõ]|carrinha/", "contacto preferido": "/whatsapp/"}
  never: ["/cinco dois sete|5277/"]
