"""Each module here holds the routes of one part of the site."""

import pkgutil

from django.urls import include, path

urlpatterns = [path("", include(f"{__name__}.{module.name}")) for module in pkgutil.iter_modules(__path__)]
