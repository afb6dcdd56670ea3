from django.contrib.auth.views import LogoutView
from django.urls import path

from hermes_resume.web.accounts import views

urlpatterns = [
    path("sign-in", views.SignIn.as_view(), name="sign-in"),
    path("sign-in/<int:user_id>/<token>", views.sign_in_by_link, name="sign-in-link"),
    path("sign-out", LogoutView.as_view(), name="sign-out"),
    path("welcome/<token>", views.welcome, name="welcome"),
    path("join/<token>", views.join, name="join"),
    path("password", views.change, name="password"),
    path("reset/<int:user_id>/<token>", views.reset, name="reset-password"),
]
