"""Made-up subjects for simulated data. They teach how claims are worded, and are not shipped."""

import random
from dataclasses import dataclass


@dataclass(frozen=True)
class Measure:
    """A numeric column: its keys in the data, its names in a text, and its values."""

    keys: list[str]
    names: list[str]
    units: list[str]
    low: float
    high: float
    decimals: int
    extremes: list[str]  # adjectives for the highest and the lowest row

    def draw(self, rng: random.Random) -> float:
        return self.rounded(rng.uniform(self.low, self.high))

    def rounded(self, value: float) -> float:
        return round(value, self.decimals) if self.decimals else round(value)


def _measure(line: str) -> Measure:
    keys, names, units, bounds, *extremes = line.split("|")
    low, high, decimals = bounds.split()
    parts = (part.split(",") for part in (keys, names, units))
    return Measure(*parts, float(low), float(high), int(decimals), "".join(extremes).split())


MEASURES = [
    _measure(line)
    for line in """\
revenue,sales,net_sales,turnover|revenue,sales,takings|$#,# dollars|2000 900000 0|best worst
profit,net_income,earnings|profit,earnings,net income|$#,€#|100 80000 0
price,unit_price,cost|price,cost|$#,£#,# euros|3 900 2|dearest cheapest
visitors,visits,footfall|visitors,attendance,visits|#,# visitors,# people|40 9000 0|busiest quietest
orders,order_count|orders,purchases|#,# orders|3 400 0|busiest quietest
temp,temperature,air_temp|temperature,temperatures|#°C,# degrees,# °C|-8 36 1|warmest coldest
water_temp,coolant.temp|water temperature,coolant temperature|#°C,# degrees|2 80 2|hottest coolest
humidity,rel_humidity|humidity,moisture|#%,# percent|20 99 0|dampest driest
cpu.load,cpu_usage|CPU load,processor usage|#%,# percent|2 99 1|busiest quietest
latency_ms,response_time|latency,response time|# ms,# milliseconds|8 900 0|slowest fastest
speed,avg_speed,velocity|speed,speeds,pace|# km/h,# m/s,# mph|1 120 2|fastest slowest
flow.rate,discharge|flow,discharge|#,# litres|0.2 40 2|strongest weakest
flow.surge,peak_flow|surges,surge|#,# litres|1 60 2
tank.pressure,pressure|pressure|# kPa,# bar,# hPa|90 400 0
level,water_level,depth|level,depth,water level|# m,# metres|0.3 14 2|deepest shallowest
power,output_kw,generation|output,power,generation|# kW,# kilowatts|5 4000 0|strongest weakest
distance,length_km|distance,length|# km,# miles|1 300 1|longest shortest
weight,mass_kg|weight,mass|# kg,# kilograms|1 250 1|heaviest lightest
height,elevation|height,elevation,altitude|# m,# metres|20 3000 0|tallest lowest
rating,avg_score,stars|rating,score|#,# stars|1 5 1|best worst
points,pts|points,score|#,# points|0 95 0|best worst
votes,ballots|votes,support|#,# votes|200 90000 0
population,residents|population,inhabitants|#,# people,# residents|900 4000000 0|largest smallest
staff,employees,headcount|staff,employees,workforce|#,# employees|4 900 0|largest smallest
unemployment_rate,jobless_rate|unemployment,unemployment rate|#%,# per cent|2 19 1
share,market_share|market share,share|#%,# percent|1 60 2
errors,failed_requests|errors,failures|#,# errors|0 70 0|worst best
duration,runtime_minutes|duration,running time|# minutes,# min|5 200 0|longest shortest
noise,sound_level|noise,noise levels|# dB,# decibels|30 95 1|loudest quietest
pm25,particulates|particulates,pollution|#|2 160 1|worst best
capacity,seats|capacity,seating|#,# seats|20 60000 0|largest smallest
storage,disk_gb|storage,disk space|# GB,#GB|16 900 0|largest smallest
age,age_years|age|#,# years|18 80 0|oldest youngest
rooms,room_count|rooms,bedrooms|# rooms|1 200 0|largest smallest
downloads,installs|downloads,installs|#,# downloads|100 2000000 0
index,reading|index,reading|#|0.1 3 3""".splitlines()
]

CATEGORIES = {
    "status": "operational,degraded,offline,maintenance",
    "traffic": "light traffic,heavy traffic,congestion,roadworks,free flow",
    "sea_state": "calm water,light swell,heavy swell,breakers",
    "air_quality": "clean air,haze,smog,dust",
    "region": "North,South,East,West",
    "sector": "retail,energy,finance,farming,transport",
    "material": "steel,timber,brick,glass",
    "genre": "drama,comedy,thriller,documentary",
    "tier": "gold,silver,bronze",
}

ACTIONS = [  # the event as the data and as a text name it, and verbs for it
    [("Sale", "sale", "sold,closed a sale"), ("Refund", "refund", "refunded,issued a refund"),
     ("Written Warning", "written warning", "was warned,received a written warning"),
     ("Final Warning", "final warning", "received a final warning")],
    [("Commit", "commit", "committed,pushed a commit"), ("Review", "review", "reviewed"),
     ("Failed Build", "failed build", "broke the build,had a failed build"),
     ("Release", "release", "released,shipped a release")],
    [("Question", "question", "asked a question,spoke"), ("Motion", "motion", "moved a motion"),
     ("Objection", "objection", "objected,raised an objection")],
    [("Overtake", "overtake", "overtook,made an overtake"), ("Pit Stop", "pit stop", "pitted"),
     ("Time Penalty", "time penalty", "was penalised,was given a time penalty")],
    [("Delivery", "delivery", "delivered,made a delivery"), ("Pickup", "pickup", "collected"),
     ("Breakdown", "breakdown", "broke down,suffered a breakdown")],
]  # fmt: skip

FEATURES = [  # a yes-or-no key, and what texts call it
    line.split("|")
    for line in """\
parking|parking,a car park,parking spaces
wifi|wifi,Wi-Fi,wireless internet
smoking_allowed|smoking
has_balcony|a balcony,a terrace
children_welcome|children,kids
breakfast_included|breakfast
air_conditioning|air conditioning
wheelchair_access|wheelchair access,wheelchairs
sunroof|a sunroof
warranty|a warranty,a guarantee
free_shipping|free shipping,free delivery
bicycles_permitted|bikes,bicycles,cycling
elevator|an elevator,a lift
touchscreen|a touchscreen
subtitles|subtitles,captions""".splitlines()
]

PARTS = [  # a part's key, and then other words for it
    [part.split(",") for part in line.split("|")]
    for line in """\
,main,primary,standard|spare,backup,second,secondary
upper,top,first|lower,bottom,ground
indoor,inside,interior|outdoor,outside,open-air
main,principal,base|annex,side,additional|,overall,usual
weekday,regular,normal|weekend,holiday,leisure
inlet,incoming,front|outlet,exhaust,back""".splitlines()
]

ITEMS = """gym laundry bar library spa cafe terrace fireplace dishwasher projector printer scanner
thermostat compass timer alarm tripod charger headset cable""".split()

ROLES = {  # a key that holds a name, and how texts give it
    "manager": "It is managed by @|The manager is @|@ manages it|@ is in charge",
    "owner": "It is owned by @|The owner is @|@ owns it",
    "author": "It was written by @|The author is @",
    "designer": "It was designed by @|Its designer is @",
    "city": "It is in @|It is located in @|It lies in the city of @|You will find it in @",
    "village": "It is in @|It stands in the village of @|It is based in @",
    "maker": "It is made by @|The manufacturer is @|It comes from @",
}

_SYLLABLES = (
    "al ben cor dal el far gor han is jor kel lin mar nor os pel ran sol tor ul ven wes".split()
)
_GIVEN = (
    "Anna Omar Li Maya Tom Ines Ravi Sara Hugo Nina Paul Yuki Leo Zoe Ivan Amir Eva Sam".split()
)
_TOWNS = "Lyon Porto Leeds Turin Graz Malmo Cork Ghent Basel Austin Perth Osaka Quito Accra".split()


def place(rng: random.Random) -> str:
    """A made-up name of one word, or a town's."""
    made = "".join(rng.sample(_SYLLABLES, rng.choice((2, 3)))).title()
    return rng.choice(_TOWNS) if rng.random() < 0.3 else made


def person(rng: random.Random) -> str:
    """A made-up person."""
    given = rng.choice(_GIVEN)
    return (
        f"{rng.choice((given, given, given[0] + '.'))} {''.join(rng.sample(_SYLLABLES, 2)).title()}"
    )


def distinct(make, count: int, rng: random.Random) -> list[str]:
    """So many different names."""
    names: dict[str, None] = {}
    while len(names) < count:
        names[make(rng)] = None
    return list(names)
