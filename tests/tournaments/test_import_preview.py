from django.core.files.uploadedfile import SimpleUploadedFile

from tests.support.tournaments import TournamentDriver


def test_the_preview_names_the_encoding_of_a_file_and_says_how_to_mend_it(ada):
    tournament = TournamentDriver(ada, 1)
    rows = "Όνομα;Email\r\nΓιώργος Παπαδόπουλος;g@example.org\r\n"
    page = tournament.post("import/", file=SimpleUploadedFile("club.csv", rows.encode("cp1253")))
    assert ("Γιώργος Παπαδόπουλος" in page, "read as WINDOWS-1253" in page) == (True, True)
    page = tournament.post("import/", file=SimpleUploadedFile("club.csv", rows.encode("utf-8")))
    assert "read as UTF-8. If names look wrong, save it as .xlsx or CSV UTF-8" in page
    assert "The file was read as" not in tournament.post("import/", text=rows)
