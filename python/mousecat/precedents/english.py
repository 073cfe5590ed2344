"""What the matcher knows of English. It holds no synonyms and no subject's vocabulary."""

import re

# Grammar, and the ways of asking politely, which say nothing of the subject.
FILLER = """
    a about again against all already also am an and another any anything are as at be because been
    being between both but by can could currently d did do does doing done each either else every
    few for from get gets go goes going got had has have he her here him his how i if in instead
    into is it its itself just let like ll m many may me might mind more most much must my need now
    of ok okay on onto or other our ours own per please re really s shall she should so some still
    such t than that the their them then there these they this those though through to too until up
    us ve very via was we were what whatever when whenever where whether which while who whom whose
    why will with would yet you your yours

    ahead approach best better choose continue fine good happen kind look make option pick prefer
    preference proceed question rather right sure think use want way
"""

NEGATION = re.compile(r"\b(?:(?<!\bor )not?|never|without|except|cannot)\b|n't\b")
NEGATING_PREFIXES = ("un", "non", "dis", "de", "in", "im")

# One of these turns a question round, as in "May I push?" and "Should we forbid pushing?"
REVERSALS = "avoid ban cancel disallow forbid prevent prohibit revert stop undo"

NUMERALS = "zero one two three four five six seven eight nine ten"
ORDINALS = "zeroth first second third fourth fifth sixth seventh eighth ninth tenth"

ENVIRONMENTS = "production prod | staging preprod | development dev | sandbox | qa | canary"

# A question that names one side of a line is not the question that names another.
CONTRASTS = (
    "local locally | remote",
    "add create insert | remove delete drop erase purge",
    "enable activate | disable deactivate",
    "allow permit accept | deny block forbid reject refuse",
    "include | exclude",
    "increase raise | decrease lower reduce",
    "upgrade | downgrade",
    "start begin resume | stop pause halt",
    "show | hide",
    "import | export",
    "upload | download",
    "push | pull",
    "grant | revoke",
    "encrypt | decrypt",
    "read | write",
    "incoming inbound | outgoing outbound",
    "public | private",
    "internal | external",
    "minimum | maximum",
    "before | after",
    "on | off",
    "up | down",
    "keep retain | remove delete drop erase purge",
)

# Which of two things follows one of these matters, as in "from MySQL to Postgres".
DIRECTIONS = "to into onto with by over than before after"

# An option that only gives leave, and so fits any subject.
ASSENT = re.compile(r"(?:yes|approve|ok|okay|go ahead|proceed)\b", re.IGNORECASE)
# An option that means nothing without its description.
PLACEHOLDER = re.compile(r"(?:option|plan|approach|variant) \w|[a-z]", re.IGNORECASE)

POINTING = re.compile(r"\b(?:this|these|following|below|above|attached)\b", re.IGNORECASE)

# What sort of answer a question wants. The first that fits applies.
WANTS = {
    "amount": re.compile(r"\bhow (?:many|much|long|often|far|late|soon|big|large|old|fast)\b"),
    "place": re.compile(r"(?:^|, |: )where\b"),
    "person": re.compile(r"(?:^|, |: )whom?\b"),
    "time": re.compile(r"(?:^|, |: )when (?:should|shall|do|does|can|will|would|is|are)\b"),
    "reason": re.compile(r"(?:^|, |: )why\b"),
    "choice": re.compile(r"\b(?:what|which|how|whose|or)\b"),
    "leave": re.compile(r"(?:^|, |: )(?:should|shall|can|may|do|does|is|are|ok|okay|will)\b"),
}
