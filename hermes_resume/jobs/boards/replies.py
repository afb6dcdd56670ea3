"""A job as each board's API sends it, and the posting that it makes."""

import html
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, model_validator
from pydantic.alias_generators import to_camel

from hermes_resume.engine.posting.files.parts import address_line, pay_range, place_line, placed, section, terms_of_work
from hermes_resume.engine.values.posting import Posting
from hermes_resume.engine.vocabulary.places import parse_location

# Lever's docs say "on-site" and its replies "onsite"; Ashby says "OnSite".
_WORKPLACES = {"remote": "Remote", "hybrid": "Hybrid", "onsite": "On-site"}


class _Part(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, populate_by_name=True, coerce_numbers_to_str=True)

    @model_validator(mode="before")
    @classmethod
    def _null_is_absent(cls, sent: Any) -> Any:
        return {key: value for key, value in sent.items() if value is not None} if isinstance(sent, dict) else sent


class BoardJob(_Part):
    id: Annotated[str, Field(min_length=1, max_length=100, pattern=r"^[\w-]+$")]
    title: str
    is_listed: bool = True

    def posting(self, company: str) -> Posting:
        """Raises ValueError for a job with no text, or too much."""
        raise NotImplementedError

    def _posting(self, text: str, terms: str = "", **labels: str) -> Posting:
        if not text.strip():
            raise ValueError("The job has no text.")
        return Posting(job_description=text + terms, title=self.title, external_job_id=self.id, **labels)


def _workplace(sent: str) -> str:
    return _WORKPLACES.get(sent.lower().replace("-", ""), "")


class _Named(_Part):
    name: str = ""


class _Office(_Named):
    location: str = ""


class GreenhouseJob(BoardJob):
    content: str = ""
    company_name: str = ""
    absolute_url: str = ""
    location: _Named = _Named()
    offices: list[_Office] = []

    def posting(self, company: str) -> Posting:
        return self._posting(
            # Once, which leaves HTML with its own entities.
            html.unescape(self.content),
            company_name=self.company_name or company,
            location=self._place(),
            source="greenhouse",
            source_url=self.absolute_url,
        )

    def _place(self) -> str:
        stated = place_line([self.location.name])
        found = parse_location(stated)
        # A remote job is filed under some office too, which doesn't limit who may apply.
        if found.places or found.regions or "remote" in stated.lower():
            return stated
        return place_line((office.location or office.name for office in self.offices), stated)


class _LeverList(_Part):
    text: str = ""
    content: str = ""


class _LeverCategories(_Part):
    commitment: str = ""
    location: str = ""
    all_locations: list[str] = []


class _LeverSalary(_Part):
    currency: str = ""
    interval: str = ""
    min: float = 0
    max: float = 0


class LeverJob(BoardJob):
    title: str = Field(alias="text")
    description: str = ""
    lists: list[_LeverList] = []
    additional: str = ""
    categories: _LeverCategories = _LeverCategories()
    # Of the first location only.
    country: str = ""
    workplace_type: str = ""
    salary_range: _LeverSalary = _LeverSalary()
    salary_description: str = ""
    hosted_url: str = ""

    def posting(self, company: str) -> Posting:
        lists = "".join(section(part.text, f"<ul>{part.content}</ul>") for part in self.lists)
        # Without a heading of their own, the closing words would read as more of the last list.
        closing = section("Additional information", f"{self.additional}\n{self.salary_description}")
        salary, categories = self.salary_range, self.categories
        period = " ".join(salary.interval.split("-")[:2])
        others = [place for place in categories.all_locations if place != categories.location]
        places = [placed(categories.location, address_line("", "", self.country)), *others]
        return self._posting(
            self.description + lists + closing,
            terms_of_work(categories.commitment, pay_range(salary.currency, salary.min, salary.max, period)),
            company_name=company,
            location=place_line(places, _workplace(self.workplace_type)),
            source="lever",
            source_url=self.hosted_url,
        )


class _AshbyAddress(_Part):
    address_locality: str = ""
    address_region: str = ""
    address_country: str = ""

    @model_validator(mode="before")
    @classmethod
    def _unwrapped(cls, sent: Any) -> Any:
        """Replies wrap every address in `postalAddress`. The docs leave a secondary location's bare."""
        inner = sent.get("postalAddress") if isinstance(sent, dict) else None
        return {key: value for key, value in inner.items() if value} if isinstance(inner, dict) else sent


class _AshbyPlace(_Part):
    location: str = ""
    address: _AshbyAddress = _AshbyAddress()

    @property
    def place(self) -> str:
        at = self.address
        return placed(self.location, address_line(at.address_locality, at.address_region, at.address_country))


class _AshbyPay(_Part):
    scrapeable_compensation_salary_summary: str = ""


class AshbyJob(BoardJob, _AshbyPlace):
    description_html: str = ""
    description_plain: str = ""
    secondary_locations: list[_AshbyPlace] = []
    # Not `isRemote`, which is true of hybrid jobs too.
    workplace_type: str = ""
    employment_type: str = ""
    compensation: _AshbyPay = _AshbyPay()
    job_url: str = ""

    def posting(self, company: str) -> Posting:
        places = [self.place, *(other.place for other in self.secondary_locations)]
        return self._posting(
            self.description_html or self.description_plain,
            terms_of_work(self.employment_type, self.compensation.scrapeable_compensation_salary_summary),
            company_name=company,
            location=place_line(places, _workplace(self.workplace_type)),
            source="ashby",
            source_url=self.job_url,
        )
