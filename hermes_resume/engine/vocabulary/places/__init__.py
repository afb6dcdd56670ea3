"""Countries, states and cities, as postings and profiles write them."""

from hermes_resume.engine.vocabulary.places.gazetteer import Place, country_name, may_move_freely, region_holds
from hermes_resume.engine.vocabulary.places.parsing import Location, parse_location

__all__ = ["Location", "Place", "country_name", "may_move_freely", "parse_location", "region_holds"]
