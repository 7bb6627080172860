//! Files as people really save and type them.

use crate::sandbox::{NEW_GAME, PATROL, Sandbox};

/// The same text, as editors of every kind would save it.
fn forms(text: &str) -> Vec<(&'static str, Vec<u8>)> {
    let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let utf_16 = |order: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(order).collect();
    // The accents in these files have the same numbers in Windows-1252.
    let latin = text.chars().map(|letter| u8::try_from(letter).unwrap());
    vec![
        ("a byte-order mark", format!("\u{feff}{text}").into()),
        ("CRLF", text.replace('\n', "\r\n").into()),
        ("CR", text.replace('\n', "\r").into()),
        ("UTF-16 LE", utf_16(u16::to_le_bytes)),
        ("UTF-16 BE", utf_16(u16::to_be_bytes)),
        ("Windows-1252", latin.collect()),
        (
            "tabs",
            text.replace("    ", "\t").replace('\n', "\n\t").into(),
        ),
        ("no-break spaces", text.replace(' ', "\u{a0}").into()),
        (
            "blank lines",
            format!("\n{}", text.replace('\n', "\n\n")).into(),
        ),
        ("trailing spaces", text.replace('\n', "  \n").into()),
        ("no final newline", text.trim_end().into()),
    ]
}

const FILE: &str = "mes fichiers/été.ron";

/// `FILE` in the words stands for a path with a space and accents in it.
fn result(sandbox: &Sandbox, words: &str, content: impl AsRef<[u8]>) -> String {
    sandbox.write(FILE, content);
    sandbox.ok(&words.replace("FILE", &FILE.replace(' ', "~")))
}

fn assert_every_form_reads_alike(sandbox: &Sandbox, words: &str, clean: &str) {
    let expected = result(sandbox, words, clean);
    for (form, bytes) in forms(clean) {
        assert_eq!(result(sandbox, words, bytes), expected, "{form}");
    }
}

fn field() -> String {
    let rows = "        \"....T.......\",\n".repeat(12);
    format!("(\n    name: \"Pré\",\n    terrain: [\n{rows}    ],\n)\n")
}

#[test]
fn a_force_reads_alike_in_every_form() {
    assert_every_form_reads_alike(&Sandbox::new(), "force show FILE", PATROL);
}

#[test]
fn a_map_reads_alike_in_every_form() {
    let sandbox = Sandbox::new();
    assert_every_form_reads_alike(&sandbox, "map check FILE", &field());
    let drawn = |text: String| result(&sandbox, "map check FILE", text);
    assert_eq!(drawn(field().replacen(".\",", ".  \",", 2)), drawn(field()));
}

#[test]
fn a_save_reads_alike_in_every_form() {
    let sandbox = Sandbox::new();
    sandbox.ok(&format!("{NEW_GAME} --player Rouge~foncé --save game.ron"));
    let ascii_or_latin = |letter: char| u8::try_from(letter).is_ok();
    assert!(sandbox.read("game.ron").chars().all(ascii_or_latin));
    assert_every_form_reads_alike(&sandbox, "show FILE", &sandbox.read("game.ron"));
}

#[test]
fn a_script_reads_alike_in_every_form_from_a_file_or_a_pipe() {
    let sandbox = Sandbox::with_game();
    let (start, script) = (
        sandbox.read("game.ron"),
        "# déjà\nreferee remove b.1\nAGREE\nauto\n",
    );
    let expected = sandbox.run(script).ok();
    for (form, bytes) in forms(script) {
        sandbox.write("game.ron", &start);
        assert_eq!(
            result(&sandbox, "run game.ron FILE", &bytes),
            expected,
            "{form}"
        );
        sandbox.write("game.ron", &start);
        assert_eq!(sandbox.pipe("run game.ron", bytes).ok(), expected, "{form}");
    }
}

#[test]
fn ids_are_read_however_they_are_typed() {
    let sandbox = Sandbox::new();
    let sheet = |text: &str| result(&sandbox, "force show FILE", text);
    for (clean, typed) in [
        ("\"vor\"", "\"VOR\""),
        ("\"union\"", "\"Union\""),
        ("standard-infantry", "Standard Infantry"),
        ("standard-infantry", "standard_infantry"),
        ("standard-infantry", "Infantry"),
        ("8 standard", "8x standard"),
        ("8 standard", "8 × standard"),
    ] {
        assert_eq!(
            sheet(&PATROL.replace(clean, typed)),
            sheet(PATROL),
            "{typed}"
        );
    }
}

#[test]
fn a_slip_in_a_force_gets_its_file_line_column_and_cure() {
    let sandbox = Sandbox::new();
    for (clean, typed, place, cure) in [
        ("\"union\"", "“union”", "line 4, column 14", "curly quote"),
        ("\"union\"", "\"union”", "line 4, column 20", "curly quote"),
        ("\"union\",", "\"union\"", "line 5, column 5", "comma"),
        (
            "\"commander\"]",
            "\"commander\"",
            "line 6, column 30",
            "bracket",
        ),
        ("\n)\n", "\n", "line 9, column 1", "bracket"),
        (
            "faction",
            "factoin",
            "line 4, column 5",
            "did you mean `faction`",
        ),
        (
            "(models",
            "(modles",
            "line 6, column 10",
            "did you mean `models`",
        ),
        (
            "    units",
            "    nmae: 1,\n    units",
            "line 5, column 5",
            "did you mean `name`",
        ),
        (
            "\"vor\"",
            "\"vorr\"",
            "line 2, column 13",
            "did you mean `vor`",
        ),
        (
            "\"union\"",
            "\"unoin\"",
            "line 4, column 15",
            "did you mean `union`",
        ),
        (
            "sergeant",
            "sargeant",
            "line 7, column 36",
            "did you mean `sergeant`",
        ),
        (
            "sergeant",
            "sergeant +move-ti",
            "line 7, column 46",
            "did you mean `move-it`",
        ),
        (
            "    units",
            "    name: \"Again\",\n    units",
            "line 6",
            "twice",
        ),
        ("8 standard", "0 standard", "line 7", "a count from 1"),
    ] {
        sandbox.write("patrol.ron", PATROL.replace(clean, typed));
        let new = sandbox.call("new --rules vor --force patrol.ron --no-tui");
        new.refused(&[&format!("patrol.ron: {place}"), cure]);
    }
}

#[test]
fn a_slip_in_a_map_gets_its_place_and_cure() {
    let sandbox = Sandbox::new();
    for (clean, typed, phrases) in [
        (
            "terrain",
            "terain",
            ["line 3, column 5", "did you mean `terrain`"],
        ),
        ("T.......", "T......?", ["row 1, column 12", "use one of"]),
        ("\"Pré\",", "\"Pré\"", ["line 3, column 5", "comma"]),
    ] {
        sandbox.write("field.ron", field().replace(clean, typed));
        sandbox
            .call("map check field.ron")
            .refused(&[&["field.ron"], &phrases[..]].concat());
    }
}

#[test]
fn the_wrong_kind_of_file_is_named_for_what_it_is() {
    let sandbox = Sandbox::with_game();
    sandbox.write("patrol.ron", PATROL);
    sandbox.write("empty.ron", "");
    sandbox
        .call("show patrol.ron")
        .refused(&["patrol.ron", "not a saved game"]);
    for command in ["force check", "map check"] {
        sandbox
            .call(&format!("{command} game.ron"))
            .refused(&["game.ron", "is a saved game"]);
    }
    for command in [
        "force check",
        "map check",
        "show",
        "verify",
        "replay --text",
    ] {
        let call = |file| sandbox.call(&format!("{command} {file}"));
        call("empty.ron").refused(&["empty.ron: the file is empty"]);
        call("absent.ron").refused(&["absent.ron: there is no such file"]);
    }
}
