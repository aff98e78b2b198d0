"""Lines that people write around their orders, and lines that they mean for orders."""

PROSE = """\
Hi all,
Hello Ada!
Dear Rally Post,
Good morning
Back on Monday!
Thanks!
Cheers,
Best,
Best regards
All the best
Well done!
Well played.
Nicely done, Bob
When all is said and done
That's over and done.
Been there, done that.
I'm nearly done with the report.
Done deal
If I roll a six, then bulb
I'll think about it and then attach b
I'll play tomorrow.
I'll play chess
I'll attach photos
I sell insurance
Let's play Friday
Let's play again soon!
Play again?
Play nice.
Play fair, everyone
Play ball!
Play safe
Play it by ear
Play a round this weekend?
Attach a photo
Attached is the agenda.
Please find attached the invoice.
Use your head!
Use a pen
Use the side door
Use of this message by anyone else is prohibited.
Raise a glass!
Raise your hand if you want another game
Buy a ticket
Buy 1 get 1 free
Buy now
Sell me on it
Choose wisely.
Choose a day
Scrap that, I was wrong
Discard this message if it reached you by mistake.
Store hours: 9-5
Store Manager
Arrange a meeting
Vent all you like
Stash it away for later
Put the kettle on
Put 3 in the diary
Place de la Concorde 5
Place de la Gare 12
Place Station 5
Place your bets
Project manager
Project Lead
Project X
Run into you later
Run of the mill
Run 10 km
Lower Street 5
Lower Ground Floor
Canal Road 3
Canal Boat Hire
Gear Street
Gear up for Christmas
Reveal all
Overcharged again
Dear Ion
Year 2
Tower E1
Sun 3 4
Ron S
F1 on Sunday
Keep a diary
Take care
Pick me up at 6
Go team!
Try again later
Try harder
Plan ahead!
The best plan
That was the plan
Plan a rematch
Plan on Friday
Alan 2
Help yourself to the cake
Status update to follow
Auto-reply: out of office
Automatic reply
That steam vent of yours is a menace.
The weather is awful here.
Tesla is going to win, isn't he?
Tell Curie
Tell Bob he's next
What does the bulb do?
Sent from my iPhone
Sent from Mail for Windows 10
Sent 10:45
Sent with Proton Mail secure email.
Get Outlook for Android
Envoyé de mon iPhone
Von meinem iPhone gesendet
On Tue, 3 Mar 2026 at 18:00, Rally Post <play@example.org> wrote:
-----Original Message-----
Subject: Re: brass-otter R3 pick 2: your move by Tue 18:00
> attach b
>> done
--
Don
Dane
Dona
Otto
Sue
Guy
Tony
Bell
Curie
Clay Knight
Nell Carver
Tony Wright
Ray Bell
Rails developer
Inventor of small things, Acme Ltd
Cell: 555 123 4567
Cell 07700 900123
Cell 06 12 34 56 78
Tel: +44 20 7946 0000
221b Baker Street
E1 6AN London
https://example.org/play/attach
ada@example.org
:-)
🚂🚂🚂
ありがとう
""".splitlines()

NEAR_MISSES = {
    "attch b": "'attach b'",
    "Attahc flywheel": "'attach flywheel'",
    "sel b dice": "'sell b dice'",
    "stach d": "'stash d'",
    "paly weather machine": "'play weather machine'",
    "ues h2 on thermocouple": "'use h2 on thermocouple'",
    "rasie e3": "'raise e3'",
    "rerol e1": "'reroll e1'",
    "blub": "'bulb'",
    "inventer curie": "'inventor curie'",
    "doen": "'done'",
    "udno": "'undo'",
    "undo that": "'undo'",
    "atuo": "'auto'",
    "use h2": "'use e4 e1 on ion thrusters'",
    "use h2 thermocouple": "on ion thrusters'",
    "use thermocouple": "on ion thrusters'",
    "use 2 heat on ion": "on ion thrusters'",
    "use r5 on ion": "on ion thrusters'",
    "h2 on thermocouple": "'use h2 on thermocouple'",
    "raise": "'raise e3'",
    "raise r5": "'raise e3'",
    "raise heat twice": "'raise e3'",
    "vent": "'vent h5'",
    "vent all": "'vent h5'",
    "vent h5 to 2": "'vent h5 by 2'",
    "vent thermocouple": "'vent h5'",
    "buy 2 heat": "'buy heat'",
    "arrange 1: a1": "'arrange 1:a1 2:b1'",
    "attach b to my machine": "'attach b'",
    "attach a to my machine": "'attach b'",
    "attach b, vent h5": "'attach b'",
    "pick b": "'attach b' or 'sell b dice'",
    "choose b": "'attach b' or 'sell b dice'",
    "take flywheel": "'attach flywheel'",
    "choose curie": "'inventor curie'",
    "I'll attach b": "'attach b'",
    "Let’s sell steam vent for dice": "'sell steam vent for dice'",
    "project": "'project a'",
    "porject a": "'project a'",
    "keep b": "'attach b'",
    "place crowd": "'place crowd on 12'",
    "place croud on 12": "'place crowd on 12'",
    "palce crowd on 3": "'place crowd on 3'",
    "crowd on 12": "'place crowd on 12'",
    "lowr e3": "'lower e3'",
    "lower e3 1": "'lower e3'",
    "gear up": "'gear up ramjet'",
    "gaer up flywheel": "'gear up flywheel'",
    "gear up flywheel with 3 cogs": "'gear up ramjet'",
    "I'll gear up flywheel": "'gear up flywheel'",
    "run 3456": "'run h3 s4 e5'",
    "run h3s4e5": "'run h3 s4 e5'",
    "rnu h3 s4": "'run h3 s4'",
    "reveel": "'reveal'",
    "cannal h5": "'canal h5'",
    "overchage": "'overcharge' alone",
    "overcharge flywheel": "'overcharge' alone",
    "f9 on flywheel": "'use f9 on flywheel'",
    "plan": "'plan 2' (fast)",
    "Plan B": "'plan 2' (fast)",
    "plna 2": "'plan 2' (fast)",
    "I'll take plan 2": "write it alone",
    "plan 1 fast": "two plans",
    "plan 2 but keep the kettle": "send its lines",
    "attach b?": "leave out the question mark",
    "“Done?!”": "leave out the question mark",
}
