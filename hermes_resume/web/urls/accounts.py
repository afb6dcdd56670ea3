from django.contrib.auth.views import LogoutView
from django.urls import path

from hermes_resume.web.views import accounts, passwords, people

urlpatterns = [
    path("sign-in", accounts.SignIn.as_view(), name="sign-in"),
    path("sign-in/<int:user_id>/<token>", accounts.sign_in_by_link, name="sign-in-link"),
    path("sign-out", LogoutView.as_view(), name="sign-out"),
    path("welcome/<token>", accounts.welcome, name="welcome"),
    path("join/<token>", people.join, name="join"),
    path("password", passwords.change, name="password"),
    path("reset/<int:user_id>/<token>", passwords.reset, name="reset-password"),
]
