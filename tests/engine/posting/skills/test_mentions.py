import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hermes_resume.engine.posting.passages import read_passages
from hermes_resume.engine.posting.skills import MAX_SKILLS, read_skills, search_passages
from hermes_resume.engine.vocabulary.catalog import terms


def read(text, company=""):
    return read_skills(search_passages(read_passages(text), company))


def priorities(text):
    return {skill.name: skill.priority for skill in read(text)}


def required(line):
    return {name for name, priority in priorities(f"Requirements\n- {line}").items() if priority == "required"}


def asks(line):
    groups = {}
    for skill in read(f"Requirements\n- {line}"):
        groups.setdefault(skill.group or skill.name, []).append(skill.name)
    return sorted(" | ".join(names) for names in groups.values())


@pytest.mark.parametrize(
    "text",
    [
        "What you'll do\n- Tend our Kafka topics\nRequirements\n- SQL\n- Strong Python\nNice to have\n- Rust",
        "## Duties\n* Tend our Kafka topics\n\n**Must have**\n1. SQL\n2. Strong _Python_\n### Bonus points\n+ `Rust`",
        "<h2>Duties</h2><p>Tend our Kafka topics<p><b>Requirements</b><ul><li>SQL<li>Strong Python</ul>"
        "<h3>Preferred</h3><li>Rust</li><script>Java</script>",
        "&lt;p&gt;Duties:&lt;/p&gt;Tend our Kafka topics&lt;p&gt;Requirements:&lt;/p&gt;SQL &amp;amp; Python"
        "&lt;p&gt;Preferred:&lt;/p&gt;Rust",
        "ResponsibilitiesTend our Kafka topicsRequirementsExperience with SQLStrong PythonNice to haveRust",
        "Duties: • Tend our Kafka topics • Requirements: • SQL • Strong Python • Nice to have: • Rust",
        "\ufeffDUTIES\r\nTend our Kafka topics\r\nREQUIREMENTS\r\nSQL\r\nStrong\xa0Python\r\nNICE TO HAVE\r\nRust\r\n",
    ],
    ids=["text", "markdown", "html", "escaped html", "lost breaks", "one line", "saved on Windows"],
)
def test_sections_set_the_priority_in_any_markup(text):
    assert priorities(text) == {"SQL": "required", "Python": "required", "Rust": "preferred", "Kafka": "mentioned"}


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("Python is required; Scala is a plus", {"Python": "required", "Scala": "preferred"}),
        ("SQL, ideally on Snowflake", {"SQL": "required", "Snowflake": "preferred"}),
        ("Docker and Terraform (preferred)", {"Docker": "preferred", "Terraform": "preferred"}),
        ("Kotlin is helpful but not required", {"Kotlin": "preferred"}),
        ("No prior Kotlin experience is needed", {}),
        ("You don't need to know Haskell", {}),
        ("Salesforce experience is not required", {}),
        ("Willingness to learn Elixir", {"Elixir": "mentioned"}),
        ("ACLS within 90 days of hire", {"ACLS": "preferred"}),
        ("PE license; or ability to obtain one", {"Professional Engineer": "preferred"}),
        ("Bachelor's degree or equivalent experience", {"Bachelor's degree": "preferred"}),
    ],
)
def test_a_sentence_can_overrule_its_section(line, expected):
    assert priorities(f"Requirements\n- {line}") == expected


@pytest.mark.parametrize("text", ["You must have two years of Django.", "Key skills: Django, patience"])
def test_a_requirement_needs_no_heading(text):
    assert priorities(text) == {"Django": "required"}


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("Java or Go", ["Java | Go"]),
        ("Java, Go, and Rust", ["Go", "Java", "Rust"]),
        ("SQL and Java, Go or Rust", ["Java | Go | Rust", "SQL"]),
        ("At least one of Tableau, Looker, Qlik", ["Tableau | Looker | Qlik"]),
        ("iOS (Swift) or Android (Kotlin)", ["iOS | Swift | Android | Kotlin"]),
        ("iOS (Swift) and Android (Kotlin)", ["Android", "Kotlin", "Swift", "iOS"]),
        ("Jenkins, CircleCI, etc.", ["Jenkins | CircleCI"]),
        ("Current RN/LPN license", ["Registered Nurse | Licensed Practical Nurse"]),
        ("A relational database such as MySQL", ["MySQL | Relational databases"]),
        ("Version control (e.g. Git, Perforce)", ["Git | Perforce | Version control"]),
        ("A programming language like Java or Scala", ["Java | Scala"]),
        ("Databases: MySQL and Redis", ["MySQL", "Redis"]),
    ],
)
def test_choices_form_one_group(line, expected):
    assert asks(line) == expected


@pytest.mark.parametrize(
    "line",
    [
        "Go above and beyond for guests",
        "Time spent in R&D at a Series C company",
        "You will excel under pressure",
        "React calmly and spark ideas",
        "A Class C vehicle and a hepatitis C test",
        "Read https://example.com/python first",
        "Write to recruiting@example.com",
        "Partner with Sales, Finance and Marketing",
        "Brief the Marketing team weekly",
        "Pride in our AI-powered kettle",
        "Curiosity about machine learning",
        "Please contact Human Resources to request an accommodation",
        "Works under the direction of a licensed Professional Engineer",
        "Experience serving companies like Zorblat, Quindle",
        "Experience in Portugal or Ohio",
    ],
)
def test_words_that_only_look_like_skills_are_not_required(line):
    assert required(line) == set()


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("Services written in Go", {"Go"}),
        ("Python, R and C", {"Python", "R", "C"}),
        ("C/C++ and C#", {"C", "C++", "C#"}),
        ("Advanced Excel", {"Excel"}),
        ("sql, excel and tableau", {"SQL", "Excel", "Tableau"}),
        ("Solid Docker habits", {"Docker"}),
        ("Partner with clients on budgeting", {"Budgeting"}),
        ("BS, MS or PhD in Physics", {"Bachelor's degree"}),
        ("Bachelor's degree (Economics or Statistics)", {"Bachelor's degree"}),
    ],
)
def test_short_and_doubtful_names_are_read_in_their_place(line, expected):
    assert required(line) == expected


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("Experience with Zorblat", {"Zorblat": "tool"}),
        ("Docker, Quindle and Terraform", {"Docker": "tool", "Quindle": "tool", "Terraform": "tool"}),
        ("Current BLS and QXRN", {"BLS": "certificate", "QXRN": "certificate"}),
        ("Valid Rope Access certification", {"Rope Access certification": "certificate"}),
        ("Active RN license", {"Registered Nurse": "licence"}),
        ("Class A CDL and OSHA 30", {"Class A CDL": "licence", "OSHA 30": "certificate"}),
    ],
)
def test_tools_and_credentials_are_read_listed_or_not(line, expected):
    assert {skill.name: skill.kind for skill in read(f"Requirements\n- {line}")} == expected


def test_the_employer_is_not_a_tool():
    assert read("Requirements\n- Experience with Zorblat", company="Zorblat Inc") == ()


def test_the_quote_is_the_postings_own_spelling():
    assert [(skill.name, skill.quote) for skill in read("Must know postgres.")] == [("PostgreSQL", "postgres")]


def test_past_the_limit_required_skills_are_kept():
    tools = [name for name, term in terms().items() if term.spellings[0].kind == "tool" and name != "Kafka"]
    skills = read("\n".join(["Our stack:", *tools, "Requirements:", "Kafka"]))
    assert (len(skills), skills[0].name) == (MAX_SKILLS, "Kafka")


MARKS = ["<li>", "</b>", "<", "&amp;", "**", "# ", "\n", " ", ", ", "(", ")", "/", ".", ":", "- ", "•", "@", "https://"]
NAMES = ["Go", "R", "C++", ".NET", "SQL", "RN", "Zorblat", "Databases", "certification", "İ", "ß", "e\u0301", "5+"]
CUES = ["Requirements:", "Preferred", "About", " or ", "BS in ", "Experience with ", "such as ", "not required"]
PIECES = st.sampled_from(MARKS + NAMES + CUES)


@settings(derandomize=True, deadline=None, max_examples=300, database=None)
@given(st.lists(PIECES | st.text(max_size=3), max_size=30).map("".join))
def test_any_text_is_read_and_quoted_truly(text):
    passages = read_passages(text)
    for skill in read_skills(search_passages(passages)):
        assert skill.quote.strip()
        assert skill.quote in skill.context
        assert any(skill.context in passage.text for passage in passages)
