from django import forms

from feedback.reviews.remarks import MAX_COMMENT_LENGTH
from hermes_resume.web.forms import Form


class RatingForm(Form):
    rating = forms.TypedChoiceField(
        label="How good is it, from 1 to 5?",
        choices=[(stars, str(stars)) for stars in range(1, 6)],
        coerce=int,
        empty_value=None,
        required=False,
        widget=forms.RadioSelect({"class": "inline-choices"}),
    )
    comment = forms.CharField(
        label="Anything else?", max_length=MAX_COMMENT_LENGTH, required=False, widget=forms.Textarea({"rows": 3})
    )

    def clean(self) -> None:
        if not self.errors and not any(self.cleaned_data.values()):
            raise forms.ValidationError("Give a rating, a comment or both.")
