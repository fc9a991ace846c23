import pytest

from gptad_lint.core.dictionary import english_words
from gptad_lint.detectors.english import phrase_rules
from gptad_lint.detectors.english.inflection import bases, inflect, other_forms


@pytest.mark.parametrize(
    ("base", "forms"),
    [
        ("write", "writes wrote written writing"),
        ("rethrow", "rethrows rethrew rethrown rethrowing"),
        ("unset", "unsets unsetting"),
        ("stop", "stops stopped stopping"),
        ("tie", "ties tied tying"),
        ("index", "indexes indices"),
        ("child", "children"),
        ("frobnify", "frobnifies frobnified frobnifying"),
    ],
)
def test_a_word_has_its_forms_and_each_leads_back_to_it(base, forms):
    assert set(forms.split()) <= {form for form, _ in inflect(base)}
    assert [form for form in forms.split() if base not in bases(form)] == []


def test_one_right_plural_is_no_repair_of_another():
    forms = other_forms("indexes", english_words().__contains__)
    assert "index" in forms and "indices" not in forms


def test_a_wrong_past_has_a_rule_unless_it_is_a_word():
    repairs = phrase_rules.repairs()
    assert (("overwritten",) in repairs["overwrited",], repairs["has", "wrote"]) == (True, [("has", "written")])
    assert [word for word in ("singed", "resented", "dreamed", "lighted") if (word,) in repairs] == []
