"""The zlib dictionary of stored states. Never change it, or no stored game would open."""

ZLIB_DICTIONARY = b"""
"alarm","alice","amplicondenser","anthem","augustus","broderick","chrome","clockwork","condenser",
"converter","crescendo","distiller","done","electroclock","electrosteam","expander","gears",
"grinder","haiku","home","idle","inflator","instafactor","iterator","kept","librarifier","lucius",
"manufacturer","miscellanerie","monetiser","passed","peeked","permelia","rack","ready","resonator",
"rowena","sonnet","sourcer","statue","steamwork","tobias","turbine","ubiquity","universal",
"upgrader","used",,"chips":,"automaton":",null,[]],["built",,null,[]],["added",,"drawn":["
,null,[]],["bonus",,null,[]],["drew",,null,[]],["automaton",,null,[]],["paid",],"lapsed":[["
,{"works":{","steam":,"electrical":},"tiles":["],"persona":","side":","money":},{"sources":{"
,"sent":}],"belts":[["]],"devices":[[]]]],"placed":[[]],"clocks":[],"ground":[],"offered":[
],"round":,"age":,"marker":,"turn":,"turns":,"ended":""},"stacks":[[",{"seat":},"stage":"
,"fired":true,"events":[[",null,[]],["took",,[]]],"worked":[",null,[]],["activated",
,null,[]],["gained",,null,[]],["exchanged",,[]]],"unasked":[",null,[]],["clock",
""".replace(b"\n", b"")
