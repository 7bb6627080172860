use super::*;

#[test]
fn direct_template_hits_everyone_it_touches() {
    let red = table()
        .red("myrmillo", "E2", Lock)
        .red(ANDROSYNTH, "E4", Done);
    let blue = red
        .blue(ANDROSYNTH, "E8", Done)
        .blue(ANDROSYNTH, "G9", Done);
    let mut game = blue.blue(ANDROSYNTH, "E12", Done).begin();
    assert!(!game.accepts("shoot a.1 e.1"));
    assert!(
        !game.accepts("shoot a.1 c.1 toward D9"),
        "it must cover both enemies"
    );
    game.play("shoot a.1 c.1", &[6, 1, 6, 1, 6, 1])
        .wants("morale", 6)
        .dictate(&[6])
        .asks(2, "activate");
    assert_eq!(
        ["b.1", "c.1", "d.1", "e.1"].map(|it| game.lives(it)),
        [false, false, false, true]
    );
}

#[test]
fn a_wall_shields_against_a_flame() {
    let red = table()
        .with(Terrain::Wall, "A7:H7")
        .red("myrmillo", "E2", Lock);
    let mut game = red
        .blue(ANDROSYNTH, "E6", Done)
        .blue(ANDROSYNTH, "E8", Done)
        .begin();
    game.play("shoot a.1 b.1", &[6, 1]).asks(2, "activate");
}

#[test]
fn ranged_template_centres_on_a_hit_or_strays() {
    let survivors = |dice: &[i32]| {
        let red = table()
            .red("grenadier", "H2", Lock)
            .blue(ANDROSYNTH, "H13", Done);
        let blue = red
            .blue(ANDROSYNTH, "I13", Done)
            .blue(ANDROSYNTH, "H18", Done);
        let mut game = blue.begin();
        game.play("shoot a.1 b.1", dice).asks(2, "activate");
        ["b.1", "c.1", "d.1"].map(|it| game.lives(it))
    };
    assert_eq!(survivors(&[6, 7, 7]), [false, false, true]);
    // Straight on by half of 10; then straight back.
    assert_eq!(survivors(&[5, 10, 10, 7]), [true, true, false]);
    assert_eq!(survivors(&[5, 5, 10]), [true, true, true]);

    // From two inches off it strays one at most.
    let mut close = duel("grenadier", Lock, ANDROSYNTH, "B5");
    close.play("shoot a.1 b.1", &[5, 10, 10]).wants("damage", 7);
}

#[test]
fn speculative_shot_needs_no_sight_at_minus_two() {
    let over = |wall, shooter| {
        let red = table().with(Terrain::Wall, wall).red(shooter, "B2", Lock);
        red.blue(RETAINER, "B13", Done).begin()
    };
    over("A8:BH8", "grenadier")
        .play("shoot a.1 b.1", &[])
        .wants("to hit", 8);
    over("A8:C8", "grenadier")
        .play("shoot a.1 b.1", &[])
        .wants("target priority", 6);
    assert!(
        over("A12:BH12", "grenadier")
            .refusal("shoot a.1 b.1")
            .contains("too near")
    );
    assert!(!over("A3:BH3", "grenadier").accepts("shoot a.1 b.1"));
    assert!(!over("A8:BH8", RETAINER).accepts("shoot a.1 b.1"));
}
