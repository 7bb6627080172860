use super::*;
use crate::rules::sarcophagus::campaign;
use crate::rules::sarcophagus::{injury, neutrals};

fn feats_of(game: &Game) -> Vec<Feat> {
    game.of("a.1").record.feats.clone()
}

/// The next point of damage to the head fells `b.1`.
fn doomed(mut game: Game) -> Game {
    game.alter("b.1", |it| {
        (it.body.damage[Part::Head], it.body.armor_lost) =
            (it.profile.parts[Part::Head].destroyed_at() - 1, 9)
    });
    game
}

#[test]
fn a_shot_that_fells_is_noted_with_its_circumstances() {
    let mut game = doomed(fight_on(
        table_with(&[("A2:E12", Terrain::Floor, 0)]),
        &["@C2", "@D12"],
        &["watch-captain +level-3 @C12", "@Z30"],
    ));
    game.alter("b.1", |it| it.record.injured.push(model("a.2")))
        .afflict("b.1", Status::Downed)
        .alter("a.1", |it| it.record.unseen_by.push(model("b.1")));
    game.play("shoot a.1 b.1", &[12, 12, 3]);
    let expected = [
        Feat::ChicagoWay,
        Feat::ColdSteel,
        Feat::BadCompany,
        Feat::Assassin,
        Feat::DarkHorse,
        Feat::TheCollector,
        Feat::Headhunter,
        Feat::Vulture,
        Feat::Wingman,
    ];
    assert_eq!(feats_of(&game), expected);
}

#[test]
fn a_blow_that_fells_is_noted_with_its_circumstances() {
    let mut game = doomed(fight(&["@C2", "@C4"], &["@C3", "@D2"]));
    game.scar("b.1", Part::Torso, 6)
        .scar("a.1", Part::Arms, 4)
        .scar("a.1", Part::Head, 6)
        .alter("a.1", |it| {
            it.undergo(Effect::Charged(Pace::Ran), Until::ActivationEnds);
            it.record.was_stabilized = true;
        });
    game.play("fight a.1 b.1", &[12, 12, 1]);
    let expected = [
        Feat::Revenant,
        Feat::BloodDrunk,
        Feat::TheCollector,
        Feat::TheCrowing,
        Feat::Undisputed,
        Feat::TheShadow,
        Feat::Blitzer,
        Feat::BlackMamba,
        Feat::OneArmedWolf,
    ];
    assert_eq!(feats_of(&game), expected);
}

#[test]
fn a_streak_is_lost_when_it_is_broken() {
    let mut game = firefight("", "");
    let mut test = |face| {
        game.passes_grit("a.1", &[face]);
        Feat::TheJudge.is_achieved_by(&feats_of(&game))
    };
    assert_eq!(
        [7, 7, 7, 1, 7, 7, 7, 7, 1].map(&mut test),
        [false, false, false, false, false, false, false, true, true]
    );
}

#[test]
fn a_sortie_reports_each_model_s_lot() {
    let mut game = fight(&["@C2", "@E2", "@G2"], &["@C12", "@Z30"]);
    game.slay("b.1", "a.1").run(&[], &[], |cx| {
        injury::remove(cx, model("a.2"), Exit::Killed)
    });
    game.run(&[], &[], |cx| injury::remove(cx, model("a.3"), Exit::Fled));
    let report = campaign::report::of(&game, &game.journal());
    let lots: Vec<_> = report
        .showings
        .iter()
        .map(|it| format!("{:?} {}", it.lot, it.kills))
        .collect();
    assert_eq!(
        lots,
        [
            "StillStanding 1",
            "Killed 0",
            "LeftBehind 0",
            "LeftBehind 0",
            "StillStanding 0"
        ]
    );
}

#[test]
fn an_aegis_lends_its_shielding() {
    let mut game = with_tags(fight(&["@C2"], &["@C12", "@F12"]), &[]);
    let aegis = super::super::lists::Lists::load()
        .armor(&Id::new("olympian-aegis"))
        .unwrap()
        .clone();
    game.alter("b.2", |it| {
        Arc::make_mut(&mut it.profile).armor = aegis.clone()
    })
    .play("shoot a.1 b.1", &[7, 7, 1]);
    assert_eq!(
        (game.of("b.1").armor_value(), game.of("b.2").shielding()),
        (2, 2)
    );
}

#[test]
fn campaign_nidomorph_raises_dead() {
    let mut table = with_group(
        with_group(open_table().scenario("straw-dogs"), 1, &["@A1"]),
        2,
        &["@AN40"],
    );
    let errand = super::super::setup::Errand {
        graveyard: vec![firefight("longtusk", "").of("a.1").clone()],
        ..Default::default()
    };
    table.setup.players[1]
        .force
        .extras
        .insert("errand".into(), ron::to_string(&errand).unwrap());
    let mut game = table.build();
    let mut escort = |dice: &[i32]| {
        let group = game.call(dice, &[], |cx| {
            neutrals::summon(cx, neutrals::Wanted::Any, cell("T20"))
        });
        game.state.fighters[group.model(1)].profile.id.to_string()
    };
    assert_eq!(
        [escort(&[4, 6, 11]), escort(&[6, 12, 3])],
        ["locust", "longtusk"]
    );
}
