use std::fs;
use std::path::{Path, PathBuf};
use std::sync::mpsc;

use tempfile::TempDir;

use super::{game, later};
use crate::engine::Playable;
use crate::save::*;

/// A folder that holds one save.
fn saved() -> (TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.ron");
    SaveFile::create(&path, &game()).unwrap();
    (folder, path)
}

fn commands_in(path: &Path) -> usize {
    load(path).unwrap().saved.game().journal().commands()
}

fn names_in(folder: &TempDir) -> Vec<String> {
    let entries = fs::read_dir(folder).unwrap().flatten();
    let mut names = Vec::from_iter(entries.map(|it| it.file_name().into_string().unwrap()));
    names.sort();
    names
}

#[test]
fn an_open_game_can_be_read_but_not_opened_renamed_or_deleted() {
    let (folder, path) = saved();
    let open = SaveFile::open(&path).unwrap();
    assert_eq!(commands_in(&path), 2);
    let refusals = [
        SaveFile::open(&path).err(),
        rename(&path, "other").err(),
        delete(&path).err(),
    ];
    for refusal in refusals {
        assert!(matches!(refusal.unwrap().fault, Fault::InUse));
    }
    drop(open);
    assert_eq!(names_in(&folder), ["game.ron"]);
}

#[test]
fn a_new_game_overwrites_nothing() {
    let (folder, path) = saved();
    let refusal = SaveFile::create(&path, &later()).unwrap_err();
    assert!(matches!(refusal.fault, Fault::Exists));
    let files = [(); 2].map(|()| SaveFile::fresh(folder.path(), &game()));
    assert!(files[0].path().ends_with("drill-1.ron"));
    assert!(files[1].path().ends_with("drill-2.ron"));
}

#[test]
fn the_previous_save_stands_in_for_a_damaged_one() {
    let (_folder, path) = saved();
    SaveFile::overwrite(&path, &later()).unwrap();
    fs::write(&path, "(format: 1, sum").unwrap();
    assert!(load(&path).err().unwrap().recoverable);
    let damaged = recover(&path).unwrap();
    assert_eq!(fs::read_to_string(damaged).unwrap(), "(format: 1, sum");
    assert_eq!(commands_in(&path), 2);
}

#[test]
fn what_a_killed_process_left_is_cleared_away() {
    let (folder, path) = saved();
    for litter in [".game.ron.lock", ".game.ron.x1Y2z3.draft"] {
        fs::write(folder.path().join(litter), "").unwrap();
    }
    SaveFile::open(&path).unwrap();
    assert_eq!(names_in(&folder), ["game.ron"]);
}

#[test]
fn a_damaged_file_is_listed_with_the_others() {
    let (folder, path) = saved();
    let text = fs::read_to_string(&path).unwrap();
    fs::write(folder.path().join("cut.ron"), &text[..text.len() / 2]).unwrap();
    let listed = list(folder.path());
    let summary = |name| &listed.iter().find(|it| it.name == name).unwrap().summary;
    assert_eq!(summary("game").as_ref().unwrap(), &Summary::of(&game()));
    let error = summary("cut").as_ref().unwrap_err().to_string();
    assert!(error.contains("cut.ron: the save is damaged"), "{error}");
}

#[test]
fn the_previous_save_is_renamed_and_deleted_with_its_game() {
    let (folder, path) = saved();
    SaveFile::overwrite(&path, &later()).unwrap();
    let renamed = rename(&path, "Club Night").unwrap();
    assert_eq!(names_in(&folder), ["club-night.ron", "club-night.ron.bak"]);
    delete(&renamed).unwrap();
    assert!(names_in(&folder).is_empty());
}

#[test]
fn a_saver_writes_the_last_game_before_it_goes() {
    let (_folder, path) = saved();
    let saver = Saver::start(SaveFile::open(&path).unwrap().0, || ());
    saver.save(&game());
    saver.save(&later());
    drop(saver);
    assert_eq!(commands_in(&path), 3);
    assert!(SaveFile::open(&path).is_ok());
}

#[test]
fn a_saver_goes_on_after_a_panic_on_its_thread() {
    let (_folder, path) = saved();
    let saver = Saver::start(SaveFile::open(&path).unwrap().0, || panic!("a bug"));
    for game in [game(), later()] {
        saver.save(&game);
        assert_eq!(saver.flush(), SaveState::Saved);
    }
    assert_eq!(commands_in(&path), 3);
}

#[test]
fn a_saver_reports_a_failure_and_can_save_elsewhere() {
    let (folder, not_a_folder) = saved();
    let (ring, rung) = mpsc::channel();
    let file = SaveFile::fresh(&not_a_folder, &game());
    let mut saver = Saver::start(file, move || ring.send(()).unwrap());
    saver.save(&game());
    rung.recv().unwrap();
    assert!(matches!(saver.state(), SaveState::Failed(why) if why.contains("cannot write")));
    let elsewhere = folder.path().join("elsewhere.ron");
    saver.save_as(&elsewhere, &game()).unwrap();
    saver.save(&later());
    assert_eq!(saver.flush(), SaveState::Saved);
    assert_eq!(commands_in(&elsewhere), 3);
}
