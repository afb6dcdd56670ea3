"""Django's settings, driven by `HERMES_*` environment variables."""

from datetime import timedelta
from typing import Any

import django_stubs_ext
from csp.constants import NONE, SELF
from django.http.request import split_domain_port

from hermes_resume import logs, safe_settings
from hermes_resume.paths import TEMPLATES_DIR, data_dir

django_stubs_ext.monkeypatch()

DATA_DIR = data_dir()
safe_settings.make_private(DATA_DIR)

SECRET_KEY = safe_settings.secret_key(DATA_DIR)
DEBUG = safe_settings.debug()
ALLOWED_HOSTS = ["127.0.0.1", "localhost"]

PUBLIC_URL = safe_settings.public_url()
# Arguments for waitress, which otherwise drops the X-Forwarded headers.
PROXY_OPTIONS: dict[str, Any] = {}
if PUBLIC_URL:
    SECURE_SSL_HOST = PUBLIC_URL.removeprefix("https://")
    ALLOWED_HOSTS.append(split_domain_port(SECURE_SSL_HOST)[0])
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_REDIRECT_EXEMPT = [r"^(healthz|readyz)$"]
    SECURE_HSTS_SECONDS = 180 * 24 * 60 * 60
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True
    # Only the proxy can reach the port, and in a container its address isn't known in advance.
    PROXY_OPTIONS = {"trusted_proxy": "*", "trusted_proxy_headers": {"x-forwarded-for", "x-forwarded-proto"}}

DATABASES = {"default": safe_settings.database(DATA_DIR)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "axes",
    "django_htmx",
    # For its copy of Swagger UI.
    "ninja",
    "pool",
    "hermes_resume.accounts",
    "hermes_resume.queue",
    "hermes_resume.runs",
    "hermes_resume.jobs",
    "hermes_resume.runs.agents",
    "feedback",
    "hermes_resume.in_progress",
    "hermes_resume.web",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "csp.middleware.CSPMiddleware",
    "hermes_resume.web.middleware.AnswerProbes",
    "hermes_resume.web.middleware.NotCached",
    "hermes_resume.web.middleware.WithoutNul",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "hermes_resume.web.middleware.SignInRequired",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "hermes_resume.web.middleware.ShowRefusals",
    "axes.middleware.AxesMiddleware",
]

ROOT_URLCONF = "hermes_resume.urls"
APPEND_SLASH = False

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [TEMPLATES_DIR],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "hermes_resume.web.pages.navigation",
            ]
        },
    }
]

# Static files are served from the installed packages, so there is no collectstatic step.
STATIC_URL = "/static/"
WHITENOISE_USE_FINDERS = True

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
        "object-src": [NONE],
    }
}

AUTHENTICATION_BACKENDS = ["axes.backends.AxesStandaloneBackend", "django.contrib.auth.backends.ModelBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator", "OPTIONS": {"min_length": 10}},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
PASSWORD_RESET_TIMEOUT = 24 * 60 * 60
LOGIN_URL = "sign-in"
LOGIN_REDIRECT_URL = "home"
LOGOUT_REDIRECT_URL = "sign-in"
AXES_FAILURE_LIMIT = 10
AXES_COOLOFF_TIME = timedelta(minutes=15)
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_RESET_ON_SUCCESS = True
AXES_LOCKOUT_CALLABLE = "hermes_resume.web.accounts.views.locked_out"
CSRF_FAILURE_VIEW = "hermes_resume.web.errors.csrf_failure"

TIME_ZONE = safe_settings.time_zone()
USE_I18N = False

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "handlers": {"stderr": {"()": logs.handler}},
    "loggers": {
        "hermes_resume": {"level": logs.level()},
        # With no handler here, DBOS adds one of its own.
        "dbos": {"handlers": ["stderr"], "propagate": False},
    },
    "root": {"handlers": ["stderr"], "level": "WARNING"},
}

# The draft of a resume sends three fields for each of its lines.
DATA_UPLOAD_MAX_NUMBER_FIELDS = 3000
