from docs.make_reference import TARGET, reference


def test_the_reference_is_up_to_date():
    assert TARGET.read_text(encoding="utf-8") == reference(), "run python docs/make_reference.py"
