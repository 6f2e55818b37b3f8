import pytest


@pytest.mark.parametrize("javascript", [True, False])
def test_a_question_is_answered_and_back_returns_to_the_list(visit, javascript):
    page = visit("/score", "phone", javascript)
    page.fill("[name=rolls]", "Mike: 11, 6, 3-3, 9, 7 out\npressed 6 and 8")
    page.get_by_role("button", name="Score", exact=True).click()
    page.get_by_role("button", name="Not a roll").click()
    assert page.get_attribute("#difference", "data-value") == "1"
    page.get_by_role("link", name="Lab").click()
    page.wait_for_selector("#lab-form")
    page.go_back()
    assert page.locator("#marked mark").all_inner_texts() == ["11", "6", "3-3", "9", "7 out"]
    page.go_back()
    assert "pressed 6 and 8" in page.input_value("[name=rolls]")
