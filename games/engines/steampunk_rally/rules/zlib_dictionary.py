"""The zlib dictionary of stored states and turn states. If it changed, none would open."""

ZLIB_DICTIONARY = b"""
"aether siphon","afterburner","airdrop","airship","analytical loom","antigravity","aqueduct",
"arc furnace","armoured train","assembly line","atomic","attached","balsa dart","battering ram",
"bell","bellows","bicycle shop","black smoke","blast pipe","blowout panel","bought","brass plating",
"breeder","bubble canopy","calibration","caltrop chute","canary","capacitor","carver","cavorite",
"centaur stage","centrifuge","chain reactor","chatterjee","classic","clever pegasus",
"clockwork heart","cloud seeder","coal bunker","common cold","compost still","condenser",
"condor feather","containment jar","control rods","cooling fan","critical mass","crumple zone",
"curie","cursed idol","cyclotron","daredevil skis","death ray","decontamination","deflector",
"demoiselle","difference engine","disarmed","dragon chariot","drawing board","duct tape",
"dust devil","dynamite","dynamo","earhart","easley","edison","ejector seat","electra wings","ellis",
"eureka","fallen giant","fallout","faraday cage","fire balloon","firebox","fission chamber",
"flak turret","flash boiler","flywheel","force field","forge","foundry","freight bogie",
"frequency skipper","fuel pellet","fusion","geyser","golden llama","gondola","governor",
"granite throne","grappling hook","gravity assist","greenhouse","gyrocopter","half track","harpoon",
"heavy water","herbarium","hitching stone","homing torpedo","hover skirt","hoverdrome","hurricane",
"hydrofoil","hyperloop","ice chest","incinerator","induction motor","inspiration","ion thrusters",
"iron treads","isotope drive","junk crane","kettle","kitty hawk","knotted cords","lamarr","lathe",
"layer cake","lead lining","lightning rod","liquid air","loaded gears","locomotive","lovelace",
"lubricator","macgill","machu-picchu","maglev sled","magnet skates","magnetron","main rotor",
"marconi","mars","marvingt","mccoy","mechanical mole","meitner","meltdown","mission console",
"monorail","moonshot","nanobots","offering bowl","oil slick","optimization","orion drum",
"ornithopter","overhaul","pachacuti","paddle wheel","patent office","pawnshop","peanut burner",
"penny farthing","percolator","periwinkle pedals","piano radio","piggy bank","pinch propulsor",
"piston legs","pit crew","plasma torch","pocket sun","pogo stick","polymer vat","pulse jet",
"puma mask","quiet petrol","race","radium lab","rain barrel","ramjet","ranked","recoil cannon",
"red weed","rescue sledge","research grant","resonant coil","rivet gun","rocket booster","roll bar",
"rope bridge","rover","safety whistle","sakharov","salvage battery","samovar","santos dumont",
"saucer","scorching beam","scrubber","shock wave","sikorsky","slipstream","soapbox","solar mirror",
"sold-for-cogs","sold-for-dice","sonic horn","spare chassis","spark hopper","stalled","stampede",
"stamping feet","stashed","stashed-unseen","steam vent","stirling pump","swiss-alps","switchboard",
"tentacle","terrace spring","tesla","thermite","thermocouple","thunderbolt","tin mechanic",
"tinfoil hat","tokamak","tore-off","tractor grip","tramcar","transistor","transmuter","tribute urn",
"tumbleweed","turbine","ulla siren","volcano tap","voltaic pile","wardenclyffe tower",
"warp nacelle","weather machine","welding arm","wicker basket","wireless cabin","wished","wormhole",
"wright brothers","yellowcake","zeppelin",,"geared":[],"fused":","trail":[,"level":,"project":"
,"stored":["]},"event_deck":[","events":true,"crossed":true,null,[]],["discard-bonus",
,null,[]],["discarded-die",,"projects":true,null,[]],["bulb",},"strikes":[{"],"fresh":"},"ran":true
,null,[]],["geared-up",,null,[]],["overcharged",},"wishes":[",null,[]],["burnt-out",
,null,[]],["crossed",,{"edition":","solo":false,"route":{","middle":[],"challenges":[
],"on_ramp":false,"events":false},"token":,"direction":,"pending":[],"wait":","round":,"pick":
,"last_chance":false,"final_round":,"projects":false,"placers":[],"ramp_left":,"drawn":[],"seed":"
,"racers":[{","parts":[{","card":","x":,"y":},{"number":},{"inventor":","stash":["}],"hands":[["
]],"decks":{"],"silver":["],"copper":["],"boost":["]},"discards":{",{"seat":,"racer":{"},"picks":["
],"steps":,"done":true,"events":[["}],"pool":["],"discarded":["}],"cogs":,null,[]],["played",
,null,[]],["gained-cogs",,"rolls":,"bulb":false,null,[]],["moved",,"dice":[","gauge":],"space":
,null,[]],["gained-dice",,null,[]],["reinforced",,null,[]],["rerolled",,null,[]],["used",
,null,[]],["raised",,null,[]],["cooled",,null,[]],["tuned",,"kind":","amount":,"targets":[
,null,[]],["aimed",,null,[]],["vented",,null,[]],["damaged",,"x":0,"y":0},{"number":2,"card":"
,"x":0,"y":1},{"number":3,"card":","x":1,"y":0},{"number":4,"card":"
,"x":-1,"y":0},{"number":5,"card":","x":0,"y":-1},{"number":6,"card":"
,"x":1,"y":1},{"number":7,"card":","x":1,"y":-1},{"number":8,"card":"
,"x":-1,"y":1},{"number":9,"card":","x":-1,"y":-1},{"number":10,"card":"
""".replace(b"\n", b"")
