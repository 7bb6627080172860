//! Counter-charges and counter-attacks.

use super::*;

fn charged(table: Table, red: &str, blue: &str, pose: Pose) -> Game {
    let mut game = table.red(red, "B2", Snap).blue(blue, "B5", pose).begin();
    if game.play("charge a.1 b.1", &[]).accepts("disrupt b.1") {
        game.play("ignore", &[]);
    }
    game
}

#[test]
fn counter_charge_earns_the_charge_bonuses() {
    let countering = |blue, pose| {
        let mut game = charged(table(), RETAINER, blue, pose);
        game.asks(2, "counter-charge").play("counter-charge", &[]);
        game
    };
    countering(VETERAN, Watch).wants("counter-charge", 5);
    countering(VETERAN, Lock).wants("counter-charge", 8);

    let mut passed = countering(RETAINER, Snap);
    assert_eq!(passed.dictate(&[6, 5, 6]).wants("to hit", 6).asked(), 2);
    passed
        .dictate(&[6])
        .wants("damage", 4)
        .dictate(&[1])
        .wants("to hit", 6);

    let mut failed = countering(RETAINER, Snap);
    failed
        .dictate(&[5, 5, 6, 1])
        .wants("to hit", 7)
        .dictate(&[1]);
    assert!(failed.is("b.1", "activated"));
    assert!(charged(table(), RETAINER, RETAINER, Done).wants_die());
}

#[test]
fn trying_a_counter_charge_gives_up_cover() {
    let mut game = charged(
        table().with(Terrain::Rubble, "B5"),
        RETAINER,
        RETAINER,
        Snap,
    );
    assert_eq!(
        game.play("counter-charge", &[1, 3, 5])
            .wants("to hit", 6)
            .asked(),
        1
    );
    game.dictate(&[1]).wants("to hit", 7);
}

#[test]
fn counter_attack_activates_the_defender() {
    charged(table(), RETAINER, RETAINER, Snap).asks(2, "counter-charge");
    charged(table(), RETAINER, VETERAN, Lock).asks(2, "counter-charge");

    let mut game = charged(table(), VETERAN, VETERAN, Snap);
    game.asks(2, "counter-attack")
        .play("counter-attack", &[])
        .asks(2, "counter-charge");
    game.play("pass", &[9, 1, 1, 1])
        .wants("follow-on", 6)
        .dictate(&[6, 6]);
    // Both strike again, and the charge is spent.
    game.dictate(&[9, 1])
        .wants("to hit", 7)
        .dictate(&[1])
        .wants("to hit", 7)
        .dictate(&[1]);
    assert!(game.asks(2, "activate").is("b.1", "activated"));
}

#[test]
fn counter_attack_leaves_the_survivor_active() {
    let countered = || {
        let red = table().red(RETAINER, "B2", Snap).red(RETAINER, "AZ2", Snap);
        let mut game = red
            .blue("imp", "AZ40", Snap)
            .blue(ELITE, "B3", Snap)
            .begin();
        game.play("fight a.1 d.1", &[])
            .play("counter-attack", &[])
            .play("wield combat-blade", &[]);
        game
    };
    let mut both_live = countered();
    both_live.dictate(&[1, 9, 1, 1, 6]).asks(2, "follow-on");
    assert_eq!(both_live.question().next_words(""), ["fight"]);

    let mut clear = countered();
    clear
        .dictate(&[1, 9, 7, 6])
        .wants("follow-on", 6)
        .dictate(&[6]);
    clear.play("move d.1 B7", &[1]).asks(2, "activate");
    assert!(clear.accepts("wait c.1") && clear.is("d.1", "activated"));
}

#[test]
fn a_model_that_has_fought_back_has_no_answer_to_a_charge() {
    let red = table().red(RETAINER, "B2", Snap);
    let mut game = red.blue(VETERAN, "B5", Snap).begin();
    game.arrange(|cx| cx.status_mut(model("b.1")).fought_back = true)
        .start(&[]);
    game.play("charge a.1 b.1", &[]).wants("to hit", 6);
}

#[test]
fn a_counter_attacker_that_got_clear_acts_as_any_other_model() {
    let red = table().red(RETAINER, "B2", Snap).red(RETAINER, "B7", Done);
    let mut game = red.blue(ELITE, "B3", Snap).begin();
    game.play("fight a.1 c.1", &[])
        .play("counter-attack", &[])
        .play("wield combat-blade", &[1, 9, 7, 6, 6]);
    assert_eq!(game.board.active(), model("c.1").into());
    // Neither hits, and the second follow-on is won.
    game.play("charge c.1 b.1", &[9, 1, 1, 1, 6]);
    assert_eq!(
        game.question().next_words(""),
        ["break-off", "fight", "wait"]
    );
}
