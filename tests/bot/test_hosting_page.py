from pathlib import Path

PAGE = (Path(__file__).parents[2] / "docs" / "hosting.md").read_text("utf-8")


def test_the_docker_recipe_comes_back_after_a_reboot():
    [recipe] = [line for line in PAGE.splitlines() if line.startswith("docker run -d")]
    assert "--restart unless-stopped" in recipe


def test_a_host_is_told_to_publish_a_privacy_policy():
    assert "privacy.md" in PAGE.partition("## Privacy policy")[2].partition("\n## ")[0]
