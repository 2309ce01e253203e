"""People in a table with headings."""

from collections.abc import Sequence

from companion.engine.messages import Text, message
from companion.engine.names import name_key, quoted
from companion.storage.exchange.roster_files.entries import ANONYMOUS, NOT_A_PLAYER, Entry, Listing
from companion.storage.exchange.sheets import Columns, Record, SheetTable

COLUMNS = Columns(
    {
        "name": "names, namen, nom, noms, nombre, nombres, nome, nomi, nomes, naam, namn, navn, nimi, nazwa, jméno,"
        " meno, név, nume, isim, имя, όνομα",
        "full name": "player name, player names, player's name, display name, first and last name, name and surname,"
        " first name and surname, first name and last name, participant name, guest name, attendee name, member name,"
        " who are you, vollständiger name, vor- und nachname, vorname und nachname, spielername, wie heißt du,"
        " wie heißen sie, nom complet, nom et prénom, prénom et nom, nom prénom, prénom nom, nom du joueur,"
        " comment t'appelles-tu, comment vous appelez-vous, nombre completo, nombre y apellidos, nombre y apellido,"
        " nombre del jugador, cómo te llamas, nome completo, nome e cognome, cognome e nome, come ti chiami,"
        " volledige naam, voor- en achternaam, hoe heet je, fullständigt namn, vad heter du, fulde navn, fullt navn,"
        " koko nimi, imię i nazwisko, jméno a příjmení, meno a priezvisko, teljes név, nume și prenume, ad soyad,"
        " adı soyadı, isim soyisim, фио, ονοματεπώνυμο",
        "player": "players, participant, participants, guest, guests, attendee, attendees, member, members, spieler,"
        " spielerin, teilnehmer, joueur, joueurs, jugador, jugadores, participante, participantes, giocatore,"
        " giocatori, partecipante, jogador, jogadores, speler, spelers, deelnemer, spelare, spiller, pelaaja, gracz,"
        " gracze, hráč, hráči, játékos, jucător, oyuncu, oyuncular, игрок, παίκτης",
        "first name": "given name, forename, first names, vorname, prénom, primer nombre, primeiro nome, voornaam,"
        " förnamn, fornavn, etunimi, imię, křestní jméno, keresztnév, prenume",
        # Turkish and Croatian headings that are also names, so they count only beside another heading.
        "short first name": "ad, adı, ime, first",
        "particle": "tussenvoegsel",
        "last name": "surname, family name, last, nachname, familienname, nom de famille, apellido, apellidos,"
        " primer apellido, cognome, sobrenome, apelido, achternaam, efternamn, efternavn, etternavn, sukunimi,"
        " nazwisko, příjmení, priezvisko, vezetéknév, prezime, soyad, soyadı, soyisim, фамилия, επώνυμο",
        "uuid": "",
        "anonymous": "is anonymous",
        "npc": "is npc",
    },
    keys=("name", "full name", "player", "first name", "last name"),
    fillers="what s is your please enter add wie ist lautet dein ihr bitte quel est ton votre cuál cual es tu su qual"
    " è il tuo é o seu teu wat je jouw uw ditt dit twoje vaše tvoje",
)
# The columns that make a name, the best first. Beside a first name, "Name" and "Nom" are the surname.
_NAMINGS = (
    ("full name",),
    ("first name", "particle", "last name"),
    ("first name", "last name"),
    ("short first name", "last name"),
    ("name", "last name"),
    ("first name", "name"),
    ("name",),
    ("player",),
    ("first name",),
    ("last name",),
)


def choosing(headings: Sequence[str]) -> Columns:
    """With the columns that the user says hold the names."""
    return COLUMNS.choosing({f"name, part {number}": heading for number, heading in enumerate(headings, 1)})


def from_tables(tables: Sequence[SheetTable], columns: Columns) -> Listing:
    entries: list[Entry] = []
    notes: list[Text] = []
    namings = [list(columns.chosen or _naming(table)) for table in tables]
    for table, naming in zip(tables, namings, strict=True):
        entries += [_entry(record, naming) for record in table.records]
        notes += table.ignoring([*naming, "uuid", "anonymous", "npc"])
        # In a single column, what looks like a title could be somebody's name.
        if len(table.columns) == 1:
            notes += [message("Left out the title {title}.", title=quoted(title)) for title in table.titles]
    first = tables[0]
    offered = first.columns if len(first.columns) > 1 else ()
    return Listing(entries, list(dict.fromkeys(notes)), offered, [first.numbers[column] for column in namings[0]])


def _naming(table: SheetTable) -> Sequence[str]:
    headed = [naming for naming in _NAMINGS if all(column in table.headings for column in naming)]
    filled = {column for record in table.records for column, cell in record.cells.items() if cell}
    # Where "Name" stands beside both parts, as in an address book, it has the whole name as its owner writes it.
    if {"name", "first name", "last name"} <= filled:
        return ("name",)
    return next((naming for naming in headed if filled.intersection(naming)), headed[0])


def _entry(record: Record, naming: Sequence[str]) -> Entry:
    name, uuid = _joined([record.text(column) for column in naming]), record.text("uuid")
    # Rows of a sheet get copied and typed over, so there a uuid means someone only together with the name.
    outside_id = f"{uuid.lower()[:80]}/{name_key(name[:300])}" if uuid else ""
    left_out = ANONYMOUS if record.flag("anonymous") else NOT_A_PLAYER if record.flag("npc") else ""
    return Entry(record.place, name, outside_id, left_out)


def _joined(parts: Sequence[str]) -> str:
    """A "Name" may hold the whole name already, though a column beside it has a part."""
    words = [set(part.casefold().split()) for part in parts]
    whole = [part for part, own in zip(parts, words, strict=True) if len(own) > 1 and own == set().union(*words)]
    return whole[0] if whole else " ".join(parts)
