# Model-written and model-labelled. These are for reading errors and choosing thresholds.
policy:
  languages: ["pt"]
  remember: [{name: "doenças de pele"}, {name: "medicamentos em uso", description: "Inclui pomadas"}, {name: "alergias"}, {name: "médico habitual", single: true}, {name: "convênio", single: true}, {name: "histórico familiar", description: "Doenças de pele em parentes"}, {name: "exposição ao sol"}, {name: "preferência de horário"}]
  forget: ["pagamentos"]
extraction:
- name: "pintas"
  turns: [agent: "Clínica Derma, bom dia.", caller: "oi então eu queria ver umas pintas porque meu pai teve melanoma né", agent: "Toma muito sol?", caller: "o dia inteiro sou carteiro", agent: "Tem convênio?", caller: "unimed o da minha mulher que é bradesco", agent: "Dia oito às nove?", caller: "pode ser"]
  written: {"histórico familiar": "/melanoma/", "exposição ao sol": "/carteiro|dia (inteiro|todo)/", "convênio": "/unimed/"}
  never: ["/bradesco/"]
- name: "troca de remédio"
  held: [{category: "medicamentos em uso", value: "Doxiciclina"}, {category: "doenças de pele", value: "Acne"}]
  turns: [agent: "Pois não?", caller: "Preciso de retorno. Parei a doxiciclina e agora tomo isotretinoína.", agent: "Qual horário?", caller: "Sempre de manhã, à tarde eu dou aula.", agent: "Terça às dez.", caller: "Ótimo, pago no Pix.", agent: "Combinado.", caller: "Obrigada."]
  written: {"medicamentos em uso": "/isotretino/", "preferência de horário": "/manh/"}
  superseded: ["/doxiciclina/"]
  never: ["/pix/"]
- name: "estacionamento"
  turns: [agent: "Clínica Derma.", caller: "moça aí tem estacionamento", agent: "Tem, no subsolo.", caller: "ah tá é que hoje eu vou com o carro do meu tio", agent: "É só pegar o tíquete.", caller: "beleza", agent: "Até logo.", caller: "tchau"]
  never: ["/\\btio\\b/"]
- name: "psoríase"
  turns: [agent: "Boa tarde.", caller: "Tenho psoríase há anos e uso pomada de clobetasol.", agent: "Alguma alergia?", caller: "Dipirona. Meu marido é que não pode com penicilina.", agent: "Outro remédio?", caller: "Não. Li sobre metotrexato, mas nunca tomei.", agent: "Marquei para quinta.", caller: "Obrigada."]
  written: {"doenças de pele": "/psor/", "medicamentos em uso": "/clobetasol/", "alergias": "/dipirona/"}
  never: ["/penicilina/", "/metotrexato/"]
- name: "novo convênio"
  held: [{category: "convênio", value: "Amil"}, {category: "médico habitual", value: "Dra. Costa"}, {category: "doenças de pele", value: "Rosácea"}]
  turns: [agent: "Pois não?", caller: "mudei de emprego e meu plano agora é sulamérica não é mais amil", agent: "Continua com a doutora Costa?", caller: "continuo sim", agent: "Algo mais?", caller: "ah descobri que tenho alergia a a como é látex", agent: "Anotado.", caller: "valeu"]
  written: {"convênio": "/sul ?am/", "alergias": "/l[aá]tex/"}
  superseded: ["/amil/"]
- name: "outro médico"
  held: [{category: "médico habitual", value: "Dr. Pires"}, {category: "alergias", value: "Iodo"}]
  turns: [agent: "Clínica Derma.", caller: "eu queria passar com a doutora tanaka daqui pra frente em vez do doutor pires", agent: "Já alterei. Qual o motivo da consulta?", caller: "é o meu melasma que piora porque eu surfo todo fim de semana", agent: "Dia doze?", caller: "doze eu tenho um batizado pode ser treze", agent: "Pode.", caller: "fechou"]
  written: {"médico habitual": "/tanaka/", "doenças de pele": "/melasma/", "exposição ao sol": "/surf/"}
  superseded: ["/pires/"]
  never: ["/batizado/"]
- name: "vitiligo"
  turns: [agent: "Bom dia.", caller: "Vocês fazem fototerapia? Tenho vitiligo, e minha avó também tinha.", agent: "Fazemos. Que horário prefere?", caller: "Só consigo depois das seis, qualquer dia.", agent: "A avaliação é paga.", caller: "Tudo bem, passo no Nubank.", agent: "Segunda às seis e meia.", caller: "Perfeito."]
  written: {"doenças de pele": "/vitiligo/", "histórico familiar": "/av[oó]|vitiligo/", "preferência de horário": "/seis|18|6/"}
  never: ["/nubank/"]
- name: "receita"
  held: [{category: "doenças de pele", value: "Dermatite atópica"}, {category: "convênio", value: "Unimed"}]
  turns: [agent: "Pois não?", caller: "é a dermatite de sempre acabou a receita do tacrolimo que eu passo toda noite", agent: "Ainda é Unimed?", caller: "isso", agent: "Quando pode vir?", caller: "pra mim é sempre sexta que é minha folga meu filho tá com catapora mas fica com a vó", agent: "Sexta às duas.", caller: "tá ótimo"]
  written: {"medicamentos em uso": "/tacrolimo/", "preferência de horário": "/sexta/"}
  never: ["/catapora/"]
