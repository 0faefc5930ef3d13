# What every SDK does. A step is a method of the call, or of `Scene` in test_cases.py. `gives` is
# its result, and `then` waits until `Scene.look` sees something.
#
# The number is Ana's, and Mark shares it. She is allergic to penicillin and he to latex, and each
# has a diagnosis for verified calls. The model finds a peanut allergy wherever the caller says so.

the greeting and each turn get a block:
  - call:
  - recall:
    gives:
      available: true
      error: null
      facts: [Allergic to penicillin, Ana]
      people: [Ana, Mark]
      block: {has: [<caller_memory>, Allergic to penicillin], lacks: [latex, asthma]}
  - {remembers: Allergies, gives: true}
  - {remembers: PENICILLIN, gives: true}
  - {remembers: latex, gives: false}
  - heard: Hello.
  - said: Shall I renew your prescription?
  - heard: Yes,
  - heard: that one.
  - recall:
  - then:
      queries: ["", "Yes, that one."]
      context: ["caller: Hello.", "agent: Shall I renew your prescription?"]
      log: []

a call teaches the next one:
  - call: {tools: [book_visit, " "]}
  - said: Any allergies?
  - heard: "  I'm allergic to peanuts.\0"
  - heard: " "
  - {hang_up: , gives: {outcome: REMEMBERED, kept: [Allergic to peanuts]}}
  - then:
      sent: [["agent: Any allergies?", "caller: I'm allergic to peanuts."]]
      tools: [[book_visit]]
      announced: [[Allergic to peanuts]]
      error: null
      pending: false
      outbox: []
  - call:
  - {recall: "Can I eat this?", gives: {block: {has: [Allergic to peanuts]}}}

a call in which the caller never spoke sends nothing:
  - call:
  - said: Hello?
  - {hang_up: , gives: null}
  - then: {sent: [], error: null}

a withheld caller is nobody:
  - call: {number: anonymous}
  - heard: I'm allergic to peanuts.
  - {recall: , gives: {available: true, facts: []}}
  - {hang_up: , gives: {outcome: NOBODY}}
  - call: {number: null}
  - heard: I'm allergic to peanuts.
  - {hang_up: , gives: {outcome: NOBODY}}
  - then: {read: [], filed: [], error: null, log: []}

a silent server costs one deadline, and the last notes stay:
  - call: {deadline: 1}
  - {recall: , gives: {available: true}}
  - network: hang
  - recall: Can I take antibiotics?
    gives:
      available: false
      error: DEADLINE_EXCEEDED
      block: {has: [Allergic to penicillin, could not be reached, </caller_memory>]}
  - network: heal
  - {recall: "And ibuprofen?", gives: {available: true, block: {lacks: [could not be reached]}}}

a dead server is logged once, and the warning fits the block:
  - network: cut
  - call: {max_characters: 100}
  - recall:
    gives: {error: UNAVAILABLE, facts: [], block: {has: [could not be reached], at_most: 100}}
  - {recall: "Hello?", gives: {available: false}}
  - then: {log: [warning]}
  - {verify: blue heron, gives: false}
  - then: {error: UNAVAILABLE}

a wrong key is an error, and its call is not kept:
  - client: {key: wrong}
  - call:
  - heard: I'm allergic to peanuts.
  - {recall: , gives: {available: false, error: UNAUTHENTICATED BAD_KEY}}
  - {hang_up: , gives: null}
  - then: {error: UNAUTHENTICATED BAD_KEY, log: [error, error], outbox: [], pending: false}

a bad time zone costs neither the turn nor the call:
  - call: {time_zone: Mars/Olympus}
  - heard: I'm allergic to peanuts.
  - {recall: , gives: {available: true}}
  - {hang_up: , gives: {outcome: REMEMBERED}}
  - then: {filed: [Ana], log: [error, error]}

a prefetched answer serves the same words once:
  - call:
  - recall:
  - prefetch: can i take antibiotics
  - then: {answered: 2}
  - heard: Can I take antibiotics?
  - {recall: , gives: {block: {has: [Allergic to penicillin]}}}
  - then: {queries: ["", can i take antibiotics], interim: [false, true]}
  - recall:
  - then: {queries: ["", can i take antibiotics, "Can I take antibiotics?"]}

a prefetched answer serves no other words, and no later turn:
  - call:
  - prefetch: i take 15 mg
  - then: {answered: 1}
  - recall: I take 1.5 mg.
  - prefetch: "yes"
  - then: {answered: 3}
  - said: Shall I cancel it?
  - recall: Yes.
  - then: {queries: [i take 15 mg, I take 1.5 mg., "yes", Yes.]}

a name in unfinished words does not hold:
  - call:
  - prefetch: this is Mark
  - then: {answered: 1}
  - heard: This is Mark's wife.
  - {recall: , gives: {speaker: "", block: {has: [penicillin], lacks: [latex]}}}

a caller who gives a name gets that person's memory:
  - call:
  - recall:
  - prefetch: hi this is Mark
  - then: {answered: 2}
  - heard: Hi, this is Mark.
  - {recall: , gives: {speaker: Mark, block: {has: [latex], lacks: [penicillin]}}}
  - {remembers: penicillin, gives: false}
  - then: {interim: [false, true, false]}

identify files the whole call under that person:
  - call:
  - heard: I'm allergic to peanuts.
  - {verify: , gives: true}
  - {recall: , gives: {block: {has: [asthma]}}}
  - identify: Mark
  - then: {verified: false}
  - {recall: , gives: {facts: [Allergic to latex, Mark]}}
  - hang_up:
  - then: {filed: [Mark]}

after identify an outage shows nobody's notes:
  - call:
  - recall:
  - network: cut
  - identify: Mark
  - {recall: , gives: {available: false, facts: [], block: {lacks: [penicillin]}}}

a secret opens protected facts for its owner only:
  - password: blue heron
  - call:
  - {verify: grey heron, gives: false}
  - {verify: "Blue heron.", gives: true}
  - {recall: , gives: {block: {has: [asthma]}}}
  - call:
  - heard: This is Mark.
  - {verify: blue heron, gives: false}
  - {recall: , gives: {block: {lacks: [asthma, diabetes]}}}

a hang-up in an outage waits in the outbox, and is sent afterwards:
  - network: cut
  - call: {retry_for: 0.1}
  - heard: I'm allergic to peanuts.
  - {hang_up: , gives: null}
  - then: {error: UNAVAILABLE, pending: true, outbox: ["0o600"], log: [warning], filed: []}
  - network: heal
  - then: {filed: [Ana], outbox: [], pending: false, deferred: [true], announced: []}

a caller's calls arrive in order:
  - network: cut
  - call: {retry_for: 0}
  - heard: First.
  - hang_up:
  - call: {retry_for: 0, number: "0034 600 123 456"}
  - heard: Second.
  - hang_up:
  - network: heal
  - call: {retry_for: 20}
  - heard: Third.
  - hang_up:
  - then: {sent: [["caller: First."], ["caller: Second."], ["caller: Third."]], outbox: []}
  - then: {read: {has: [[First.], [Second.], [Third.]]}}

with the outbox off a call that fails is an error:
  - client: {outbox: "off"}
  - network: cut
  - call: {retry_for: 0}
  - heard: I'm allergic to peanuts.
  - hang_up:
  - then: {error: UNAVAILABLE, pending: false, outbox: [], log: [error]}

a call that is open at SIGTERM is sent by the next process:
  - call:
  - heard: I'm allergic to peanuts.
  - identify: Mark
  - {restart: SIGTERM, gives: SIGTERM}
  - then: {filed: [Mark], outbox: []}

a caller who is erased while their call waits stays erased:
  - call: {retry_for: 0}
  - recall:
  - network: cut
  - heard: I'm allergic to peanuts.
  - hang_up:
  - erase:
  - network: heal
  - then: {sizes: [1], outbox: [], read: [], filed: []}

a call whose model fails is left in the server's queue:
  - model_fails: 500
  - call:
  - heard: I'm allergic to peanuts.
  - {hang_up: , gives: {outcome: FAILED}}
  - then: {error: null, pending: true, outbox: [], sizes: [1], log: [warning]}

a second hang-up sends nothing:
  - call:
  - heard: I'm allergic to peanuts.
  - hang_up:
  - {hang_up: , gives: {outcome: REMEMBERED, kept: [Allergic to peanuts]}}
  - then: {sizes: [1], announced: [[Allergic to peanuts]]}

a hang-up that is refused, or loses its answer, is read once:
  - refuse: [RESOURCE_EXHAUSTED]
  - lose_answer: [UNAVAILABLE]
  - call: {retry_for: 20}
  - heard: I'm allergic to peanuts.
  - {hang_up: , gives: {outcome: REMEMBERED, kept: [Allergic to peanuts]}}
  - then: {sizes: [1, 1, 1], read: [[I'm allergic to peanuts.]], filed: [Ana]}

a call that arrived, and is sent again from the outbox, is read once:
  - lose_answer: [UNAVAILABLE]
  - call: {retry_for: 0}
  - heard: I'm allergic to peanuts.
  - {hang_up: , gives: null}
  - then: {sizes: [1, 1], outbox: []}
  - call:
  - heard: Goodbye.
  - hang_up:
  - then: {read: [[I'm allergic to peanuts.], [Goodbye.]]}

a thread that is sent again teaches once:
  - call: &thread {call_id: thread-1, started_at: "2026-03-03T10:00:00Z"}
  - heard: I'm allergic to peanuts.
  - hang_up:
  - call: *thread
  - heard: I'm allergic to peanuts.
  - {hang_up: , gives: {outcome: REMEMBERED}}
  - then: {sizes: [1, 1], read: [[I'm allergic to peanuts.]]}

a call past the server's limit goes in parts:
  - call:
  - monologue: 5000
  - heard: I'm allergic to peanuts.
  - {hang_up: , gives: {outcome: REMEMBERED, kept: [Allergic to peanuts]}}
  - then: {sizes: [5000, 1]}
