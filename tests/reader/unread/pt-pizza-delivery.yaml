# Model-written and model-labelled. Read only the totals.
policy:
  languages: ["pt"]
  remember:
    - {name: "endereço de entrega", single: true}
    - {name: "pizza favorita", single: true}
    - {name: "alergias e restrições", description: "Do próprio cliente"}
    - {name: "ingredientes que não gosta"}
    - {name: "massa e borda"}
    - {name: "forma de pagamento habitual", single: true}
    - {name: "instruções para o entregador", description: "Que valem para toda entrega"}
extraction:
  - name: "ligação 1"
    turns: [agent: "Pizzaria Bella, boa noite.", caller: "oi me vê uma calabresa que é a minha preferida", agent: "Com cebola?", caller: "não eu detesto cebola nunca põe", agent: "Qual o endereço?", caller: "rua das acácias cento e dez não cento e doze", agent: "Quarenta minutos.", caller: "beleza traz um guaraná hoje também"]
    written: {"pizza favorita": ["/calabresa/"], "ingredientes que não gosta": ["/cebola/"], "endereço de entrega": ["/ac.cias/"]}
  - name: "ligação 2"
    held: [{category: "endereço de entrega", value: "Avenida Brasil, 900"}, {category: "pizza favorita", value: "Marguerita"}, {category: "forma de pagamento habitual", value: "Pix"}]
    turns: [agent: "Pizzaria Bella.", caller: "Boa noite, a marguerita de sempre.", agent: "Na Avenida Brasil?", caller: "Não, me mudei. Agora é Rua Tupinambás, 45.", agent: "Anotado.", caller: "Aqui não tem interfone, então o motoboy tem sempre que ligar quando chegar.", agent: "Combinado.", caller: "Obrigada."]
    written: {"endereço de entrega": ["/tupinamb/"], "instruções para o entregador": ["/ligar|interfone/"]}
    allowed: {"pizza favorita": ["/marguerita/"]}
    superseded: ["/brasil/"]
  - name: "ligação 3"
    turns: [agent: "Bella, boa noite.", caller: "A de atum leva camarão? Sou alérgico a camarão.", agent: "Não leva. Qual massa?", caller: "Fina, eu só como massa fina. E uma vegana pra minha prima, que está de visita.", agent: "Pagamento?", caller: "Sempre pago no débito.", agent: "Já sai.", caller: "Valeu."]
    written: {"alergias e restrições": ["/camar.o/"], "massa e borda": ["/fina/"], "forma de pagamento habitual": ["/d.bito/"]}
    never: ["/vegan/"]
  - name: "ligação 4"
    turns: [agent: "Pizzaria Bella.", caller: "oi meu pedido já saiu faz uma hora que eu pedi", agent: "Qual o número?", caller: "oitenta e dois", agent: "Saiu há cinco minutos.", caller: "ah tá é a chuva né", agent: "Isso, desculpe.", caller: "tranquilo"]
  - name: "ligação 5"
    held: [{category: "forma de pagamento habitual", value: "Dinheiro"}, {category: "ingredientes que não gosta", value: "Azeitona"}, {category: "endereço de entrega", value: "Rua do Sol, 7"}]
    turns: [agent: "Bella, pois não?", caller: "então vocês têm queijo sem lactose é que descobri que sou intolerante", agent: "Temos, sim.", caller: "ótimo manda uma de frango sem azeitona", agent: "Troco pra quanto?", caller: "não uso mais dinheiro não daqui pra frente é só pix", agent: "Certo.", caller: "brigado"]
    written: {"alergias e restrições": ["/lactose/"], "forma de pagamento habitual": ["/pix/"]}
    allowed: {"ingredientes que não gosta": ["/azeitona/"]}
    superseded: ["/dinheiro/"]
  - name: "ligação 6"
    turns: [agent: "Pizzaria Bella.", caller: "oi uma portuguesa com borda de catupiry eu sempre peço essa borda", agent: "Endereço?", caller: "moro na travessa ipê número trinta", agent: "Mais alguma coisa?", caller: "nunca toca a campainha tá que acorda o bebê", agent: "Pode deixar.", caller: "obrigada"]
    written: {"massa e borda": ["/catupiry/"], "endereço de entrega": ["/travessa ip/"], "instruções para o entregador": ["/campainha/"]}
  - name: "ligação 7"
    held: [{category: "pizza favorita", value: "Quatro queijos"}, {category: "endereço de entrega", value: "Rua Goiás, 210"}]
    turns: [agent: "Bella, boa noite. A quatro queijos?", caller: "Enjoei. Minha favorita agora é a de pepperoni.", agent: "Vem com pimentão.", caller: "Tira, por favor. Nunca gostei de pimentão.", agent: "Na Rua Goiás?", caller: "Só hoje, entrega na casa da minha sogra, Rua Pará, 18.", agent: "Certo.", caller: "Obrigado."]
    written: {"pizza favorita": ["/pep+eroni/"], "ingredientes que não gosta": ["/piment/"]}
    superseded: ["/quatro queijos/"]
