from django.http import HttpRequest
from ninja.errors import AuthorizationError
from ninja.security import HttpBearer

from hermes_resume.accounts import keys
from hermes_resume.accounts.models import ApiKey, Scope
from hermes_resume.accounts.permissions import key_allows
from hermes_resume.accounts.throttling import REQUESTS, WRONG_KEYS


class KeyedRequest(HttpRequest):
    auth: ApiKey


class Key(HttpBearer):
    def __init__(self, scope: Scope) -> None:
        super().__init__()
        self.scope = scope

    def authenticate(self, request: HttpRequest, token: str) -> ApiKey | None:
        key = keys.authenticate(token.strip())
        if key is None:
            # A right key is never refused for this, or one broken script would shut out every client at its address.
            WRONG_KEYS.count(request.META["REMOTE_ADDR"])
            return None
        REQUESTS.count(key.digest)
        if not key_allows(key, self.scope):
            raise AuthorizationError(message=f"This needs a key with the {self.scope} scope.")
        return key
