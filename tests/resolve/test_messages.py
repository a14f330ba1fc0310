import pytest

from editgate import check_texts


@pytest.mark.parametrize("others", [1, 500])
@pytest.mark.parametrize("slip", ["ztotal_price", "total_prise"])
def test_a_slip_at_either_end_of_a_name_gets_a_hint(slip, others):
    before = "".join(f"value{n} = 1\n" for n in range(others)) + "total_price = 1\n"
    report = check_texts([("a.py", before, f"{before}print({slip})\n")])
    hint = "did you mean `total_price`? If not, import or define it"
    assert [found.help for found in report.findings] == [hint]
