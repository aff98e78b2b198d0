from django.core.management import call_command


def test_a_hosts_requests_are_printed_and_prose_about_dice_is_not(tmp_path, capsys):
    mail = tmp_path / "reply.eml"
    mail.write_text("From: ada@example.org\n\nremove Bea\nremove the dice\nstart now\n")
    call_command("read_reply", mail)
    assert capsys.readouterr().out.splitlines() == ["remove bea", "start now"]
