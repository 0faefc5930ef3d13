# Model-written and model-labelled. Read only the totals.
policy:
  languages: ["pt"]
  remember:
    - {name: "medida do anel", description: "Do próprio cliente", type: "number", single: true}
    - {name: "metal preferido", single: true}
    - {name: "pedras preferidas"}
    - {name: "alergias"}
    - {name: "data de casamento", type: "date", single: true}
    - {name: "cônjuge", description: "Nome e gostos"}
    - {name: "peças e relógios que possui"}
    - {name: "como contactar"}
extraction:
  - name: "chamada 1"
    turns: [agent: "Ourivesaria Almeida, bom dia.", caller: "bom dia ando à procura de um anel para mim eu só uso ouro branco", agent: "Sabe a medida?", caller: "catorze ai não quinze", agent: "Alguma pedra?", caller: "adoro safiras e atenção que sou alérgica ao níquel", agent: "Vou separar alguns.", caller: "passo aí amanhã"]
    written: {"metal preferido": ["/ouro branco/"], "medida do anel": ["/15/"], "pedras preferidas": ["/safira/"], "alergias": ["/n.quel/"]}
  - name: "chamada 2"
    held: [{category: "medida do anel", value: "18"}, {category: "metal preferido", value: "Platina"}, {category: "cônjuge", value: "Marido, Rui"}]
    turns: [agent: "Ourivesaria Almeida.", caller: "Boa tarde. Emagreci e a aliança cai-me. Agora sou o dezasseis.", agent: "Apertamos numa semana.", caller: "Ótimo. Levo também o meu colar de pérolas para limpar.", agent: "Telefono quando estiver pronto?", caller: "Prefiro sempre SMS, no trabalho não posso atender.", agent: "Com certeza.", caller: "Obrigada."]
    written: {"medida do anel": ["/16/"], "peças e relógios que possui": ["/p.rola/"], "como contactar": ["/sms|mensage/"]}
    allowed: {"peças e relógios que possui": ["/alian/"]}
    superseded: ["/18/"]
  - name: "chamada 3"
    turns: [agent: "Almeida, boa tarde.", caller: "Queria uma prenda para a minha mulher, a Teresa.", agent: "É uma data especial?", caller: "Casámos a vinte de maio de 2000.", agent: "De que gosta ela?", caller: "De filigrana. Se me saísse o Euromilhões, comprava um Rolex para mim.", agent: "Temos corações lindos.", caller: "Vou aí sábado."]
    written: {"cônjuge": ["/teresa/"], "data de casamento": ["/2000-05-20/"]}
    allowed: {"cônjuge": ["/filigrana/"]}
    never: ["/rolex/"]
  - name: "chamada 4"
    turns: [agent: "Ourivesaria Almeida.", caller: "olhe estão abertos no feriado", agent: "Só de manhã.", caller: "e fazem embrulhos", agent: "Fazemos.", caller: "há estacionamento aí perto", agent: "No largo.", caller: "pronto obrigado"]
  - name: "chamada 5"
    held: [{category: "metal preferido", value: "Prata"}, {category: "pedras preferidas", value: "Ametista"}]
    turns: [agent: "Almeida, bom dia.", caller: "olá olhe já não ligo à prata agora o que eu gosto é de ouro rosa", agent: "Chegaram brincos com ametista.", caller: "ai ametista continuo a adorar", agent: "Envio fotografias?", caller: "sim mande sempre tudo por email que eu não tenho whatsapp", agent: "Envio já.", caller: "obrigadinha"]
    written: {"metal preferido": ["/ouro rosa/"], "como contactar": ["/e-?mail/"]}
    allowed: {"pedras preferidas": ["/ametista/"]}
    superseded: ["/prata/"]
  - name: "chamada 6"
    turns: [agent: "Ourivesaria Almeida.", caller: "boa tarde tenho um omega seamaster que precisa de revisão", agent: "Quer trocar a bracelete?", caller: "sim mas de borracha natural não que sou alérgico ao látex", agent: "Temos de aço.", caller: "pode ser o meu cunhado pôs uma no tissot dele e ficou bem", agent: "Traga quando quiser.", caller: "está bem"]
    written: {"peças e relógios que possui": ["/omega/"], "alergias": ["/l.tex/"]}
    never: ["/tissot/"]
  - name: "chamada 7"
    held: [{category: "peças e relógios que possui", value: "Relógio Longines"}, {category: "peças e relógios que possui", value: "Pulseira de ouro"}, {category: "como contactar", value: "Telefone fixo"}]
    turns: [agent: "Almeida, boa tarde.", caller: "Recebi o aviso da revisão, mas vendi o Longines. Já não o tenho.", agent: "Retiro da ficha. E a pulseira?", caller: "Essa fica. Queria um anel a condizer, com esmeralda, que é a minha pedra de eleição.", agent: "Qual é a sua medida?", caller: "Doze.", agent: "Vou procurar.", caller: "Agradeço."]
    written: {"pedras preferidas": ["/esmeralda/"], "medida do anel": ["/12/"]}
    superseded: ["/longines/"]
