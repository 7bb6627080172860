//! The one suite that every ruleset in the registry passes, in seeded random games.

mod forgery;
mod soak;

use std::cmp::Reverse;
use std::collections::BTreeSet;

use crate::bot;
use crate::dice::{Dice, Seed};
use crate::engine::{
    Change, Command, Directive, Game, Level, Log, Order, Playable, Queue, Rulebook, Ruling, Source,
    Viewer,
};
use crate::id::Id;
use crate::rules::{Campaign, ForceChoice, MapSource, RULEBOOKS, Request, random_force};
use crate::table::Map;

/// A game that is still going after so many commands has stalled.
const MOST_COMMANDS: usize = 60_000;
/// The costly checks are made at about so many questions of a game, more of them early.
const AUDITS: u32 = 6;
/// Of a question's listed answers, so many are resolved and so many of those played.
const ANSWERS_RESOLVED: usize = 60;
const ANSWERS_PLAYED: usize = 8;

/// Plays a game to its end, auditing it on the way. A ruleset's own tests use it too.
pub fn play_out(request: &Request, level: Level) -> Game {
    let mut game = request.start().unwrap();
    let setup = game.setup();
    let forces: Vec<_> = setup.forces().map(|(_, force)| &force.name).collect();
    // Printed only if the test fails, when the last line names the game.
    println!(
        "{} {} seed {} {forces:?} {:?}",
        setup.rules, setup.scenario, setup.seed, request.settings
    );
    let mut dice = Dice::seeded(setup.seed.derive(0));
    while let Some(briefing) = game.briefing() {
        let commands = game.journal().commands();
        let command = bot::answer(level, &briefing);
        assert!(
            commands < MOST_COMMANDS,
            "the game never ends; now `{command}`"
        );
        if dice.below(commands as u32 + 2 * AUDITS) < 2 {
            audit(&game, &command, &mut dice);
        }
        obey(&mut game, &command, Source::Computer);
    }
    audit_the_end(&game);
    game
}

fn obey(game: &mut Game, command: &Command, source: Source) {
    if let Err(refused) = game.answer(command, source) {
        panic!("`{command}` is refused: {refused}");
    }
}

fn audit(game: &Game, next: &Command, dice: &mut Dice) {
    listed_answers_are_accepted(game, dice);
    a_refused_command_changes_nothing(game, next);
    a_reloaded_game_is_the_same(game, Some(next));
    undo_then_redo_is_the_same(game, next);
    the_journal_folds_to_the_table(game);
    an_imagined_game_asks_the_same_seat(game);
}

fn audit_the_end(game: &Game) {
    assert!(game.outcome().is_some());
    a_reloaded_game_is_the_same(game, None);
    the_journal_folds_to_the_table(game);
    assert_eq!(game.verify(), Ok(()));
    let log = Log::of(game.setup(), Viewer::Public, game.journal());
    assert!(log.entries().iter().all(|entry| !entry.text.is_empty()));
}

fn listed_answers_are_accepted(game: &Game, dice: &mut Dice) {
    let question = game.question().unwrap();
    let mut answers = question.answers();
    assert!(!answers.is_empty(), "`{}` has no answer", question.prompt());
    let mut seen = BTreeSet::new();
    for answer in &answers {
        assert!(seen.insert(answer), "`{answer}` is listed twice");
    }
    dice.shuffle(&mut answers);
    for (index, answer) in answers.iter().take(ANSWERS_RESOLVED).enumerate() {
        let verb = answer.as_str().split(' ').next().unwrap();
        assert!(
            !Order::VERBS.contains(&verb),
            "`{verb}` is the engine's own verb"
        );
        let verbs = game.rulebook().verbs;
        let is_shared = ["yes", "no", "roll", "agree", "object"].contains(&verb);
        assert!(
            is_shared || verbs.contains(&verb),
            "`{verb}` is not in `VERBS`"
        );
        let draft = question
            .resolve(answer)
            .unwrap_or_else(|why| panic!("`{answer}`: {why}"));
        assert_eq!(&draft.command(), answer);
        assert!(draft.purpose().is_some(), "`{answer}` has no purpose");
        assert!(
            draft.worth().is_finite(),
            "`{answer}` has no sensible worth"
        );
        if index < ANSWERS_PLAYED {
            obey(&mut game.clone(), answer, Source::Person);
        }
    }
}

fn a_refused_command_changes_nothing(game: &Game, next: &Command) {
    let mut tried = game.clone();
    for wrong in [
        "".to_owned(),
        "dance".to_owned(),
        format!("{next} nonsense"),
    ] {
        assert!(tried.answer(&Command::new(wrong), Source::Person).is_err());
    }
    assert!(tried.record() == game.record());
}

fn a_reloaded_game_is_the_same(game: &Game, next: Option<&Command>) {
    let resumed = Game::resume(game.rulebook(), game.record()).unwrap();
    assert_eq!(resumed.went_back, None);
    let (mut live, mut reloaded) = (game.clone(), resumed.game);
    if let Some(next) = next {
        obey(&mut live, next, Source::Computer);
        obey(&mut reloaded, next, Source::Computer);
    }
    assert!(
        live.record() == reloaded.record(),
        "a reloaded game differs"
    );
}

fn undo_then_redo_is_the_same(game: &Game, next: &Command) {
    let mut once = game.clone();
    obey(&mut once, next, Source::Person);
    let mut twice = once.clone();
    if twice.undo().is_ok() {
        assert!(
            twice.record() == game.record(),
            "undoing `{next}` leaves a trace"
        );
        obey(&mut twice, next, Source::Person);
        assert!(
            twice.record() == once.record(),
            "`{next}` differs when redone"
        );
    }
}

fn the_journal_folds_to_the_table(game: &Game) {
    let folded = game.journal().view(game.setup(), Viewer::Referee);
    assert!(
        *folded == *game.live_board(),
        "the journal folds to another table"
    );
    let mut taken = BTreeSet::new();
    for model in folded.on_table() {
        for cell in model.base.cells() {
            assert!(
                folded.map().contains(cell),
                "{} overhangs the table",
                model.id
            );
            let is_alone = taken.insert((cell, model.raised));
            assert!(is_alone, "{} shares {cell} with another model", model.id);
        }
    }
}

fn an_imagined_game_asks_the_same_seat(game: &Game) {
    let briefing = game.briefing().unwrap();
    let imagined = briefing.imagine(Seed(0));
    let seat = imagined.question().map(|question| question.seat());
    assert_eq!(seat, Some(briefing.question().seat()));
}

fn seeded(rulebook: &'static Rulebook, seed: usize) -> Request {
    Request {
        seed: Some(Seed(seed as u64)),
        ..Request::new(rulebook)
    }
}

#[test]
fn every_scenario_plays_to_its_end() {
    for rulebook in &RULEBOOKS {
        for (index, scenario) in rulebook.catalogue().scenarios.iter().enumerate() {
            let mut request = seeded(rulebook, index);
            (request.scenario, request.turns) = (Some(scenario.id.clone()), Some(4));
            play_out(&request, Level::Random);
        }
    }
}

#[test]
fn every_scenario_plays_with_its_most_seats() {
    for rulebook in &RULEBOOKS {
        let scenarios = rulebook.catalogue().scenarios.iter().enumerate();
        for (index, scenario) in scenarios.filter(|(_, it)| *it.seats.end() > 2) {
            let mut request = seeded(rulebook, 100 + index);
            (request.scenario, request.turns) = (Some(scenario.id.clone()), Some(2));
            request.names = vec![String::new(); *scenario.seats.end()];
            play_out(&request, Level::Random);
        }
    }
}

#[test]
fn a_table_too_small_for_the_armies_is_refused_or_played() {
    for rulebook in &RULEBOOKS {
        let scenarios = rulebook.catalogue().scenarios.iter();
        let scenario = scenarios.min_by_key(|it| Reverse(*it.seats.end())).unwrap();
        let mut request = seeded(rulebook, 150);
        (request.scenario, request.turns) = (Some(scenario.id.clone()), Some(1));
        request.names = vec![String::new(); *scenario.seats.end()];
        request.map = Some(MapSource::Own(Map::open(12, 12).into()));
        if request.start().is_ok() {
            play_out(&request, Level::Random);
        }
    }
}

/// Random players seldom close with each other, so these games are left to ones that do.
#[test]
fn every_stock_force_is_legal_and_fights() {
    for rulebook in &RULEBOOKS {
        for (index, pair) in rulebook.stock_forces().chunks(2).enumerate() {
            let mut request = seeded(rulebook, 200 + index);
            request.forces = pair
                .iter()
                .map(|(id, _)| ForceChoice::Stock(id.clone()))
                .collect();
            request.turns = Some(3);
            play_out(&request, Level::Easy);
        }
    }
}

#[test]
fn every_faction_fields_a_random_force_that_fights() {
    for rulebook in &RULEBOOKS {
        let usual = Request::quick_battle(rulebook).resolve().unwrap();
        let limit = rulebook.check_force(&usual.players[0].force).points();
        for (index, pair) in rulebook.catalogue().factions.chunks(2).enumerate() {
            let mut request = seeded(rulebook, 700 + index);
            for faction in pair {
                let force = random_force(rulebook, &faction.id, limit, Seed(index as u64)).unwrap();
                let cost = rulebook.check_force(&force).points();
                assert!(cost <= limit && cost * 2 > limit, "{force} costs {cost}");
                request.forces.push(ForceChoice::Own(force));
            }
            request.turns = Some(2);
            play_out(&request, Level::Easy);
        }
    }
}

#[test]
fn every_quick_battle_plays_its_full_length() {
    for rulebook in &RULEBOOKS {
        let request = Request {
            seed: Some(Seed(300)),
            ..Request::quick_battle(rulebook)
        };
        let game = play_out(&request, Level::Easy);
        let board = game.view(Viewer::Referee);
        assert!(board.seats().all(|seat| board.units_of(seat).count() >= 3));
    }
}

#[test]
fn a_game_goes_on_without_a_seat_that_concedes() {
    for rulebook in &RULEBOOKS {
        let scenarios = &rulebook.catalogue().scenarios;
        let Some(scenario) = scenarios.iter().find(|it| it.seats.contains(&3)) else {
            continue;
        };
        let mut request = seeded(rulebook, 400);
        (request.scenario, request.turns) = (Some(scenario.id.clone()), Some(2));
        request.names = vec![String::new(); 3];
        let mut game = request.start().unwrap();
        let mut conceder = None;
        while let Some(briefing) = game.briefing() {
            let seat = briefing.question().seat();
            assert_ne!(Some(seat), conceder);
            if conceder.is_none() && briefing.view().turn() > 0 {
                conceder = Some(seat);
                game.concede(Source::Person).unwrap();
            } else {
                let command = bot::answer(Level::Random, &briefing);
                obey(&mut game, &command, Source::Computer);
            }
        }
        assert_ne!(game.outcome().unwrap().winner, conceder);
    }
}

#[test]
fn a_game_survives_whatever_the_referee_does() {
    for rulebook in &RULEBOOKS {
        let mut request = Request::quick_battle(rulebook);
        (request.seed, request.turns) = (Some(Seed(500)), Some(3));
        let mut game = request.start().unwrap();
        let mut dice = Dice::seeded(Seed(500));
        while let Some(briefing) = game.briefing() {
            let is_due = briefing.view().turn() > 0 && dice.below(6) == 0;
            let ruling = any_ruling(&game, &mut dice);
            if !is_due || game.propose(ruling).is_err() {
                let command = bot::answer(Level::Easy, &game.briefing().unwrap());
                obey(&mut game, &command, Source::Computer);
            }
        }
        audit_the_end(&game);
    }
}

fn any_ruling(game: &Game, dice: &mut Dice) -> Ruling {
    let board = game.view(Viewer::Public);
    let models: Vec<_> = board.models().map(|model| model.id).collect();
    let cell = *dice.pick(&board.map().cells().collect::<Vec<_>>()).unwrap();
    let mut changes = vec![
        Change::Move(cell),
        Change::Restore(cell),
        Change::Wounds(1),
        Change::Remove,
    ];
    let mark = dice
        .pick(game.rulebook().referee_marks)
        .map(|mark| Id::new(mark));
    changes.extend(
        mark.into_iter()
            .flat_map(|it| [Change::Mark(it.clone()), Change::Unmark(it)]),
    );
    Ruling {
        model: *dice.pick(&models).unwrap(),
        change: dice.pick(&changes).unwrap().clone(),
    }
}

/// Plays a campaign to its end, storing it and taking it up again at random points.
pub fn play_out_campaign(request: &Request, level: Level) -> Campaign {
    let mut campaign = Campaign::start(request).unwrap();
    let mut dice = Dice::seeded(campaign.interludes().setup().seed.derive(0));
    while campaign.outcome().is_none() {
        let rarity = if campaign.is_at_war() { 300 } else { 10 };
        if dice.below(rarity) == 0 || campaign.game().briefing().is_none() {
            let record = campaign.record();
            campaign = Campaign::resume(request.rulebook, record.clone()).unwrap();
            assert!(campaign.record().interludes == record.interludes);
        }
        if !campaign.move_on().unwrap() {
            let command = bot::answer(level, &campaign.game().briefing().unwrap());
            assert!(
                campaign.game().journal().commands() < MOST_COMMANDS,
                "it never ends"
            );
            if !campaign.is_at_war() && dice.below(rarity) == 0 {
                audit(campaign.game(), &command, &mut dice);
            }
            obey(campaign.game_mut(), &command, Source::Computer);
        }
    }
    assert_eq!(campaign.verify(), Ok(()));
    campaign
}

#[test]
fn every_campaign_plays_to_its_end() {
    for rulebook in RULEBOOKS.iter().filter(|it| it.campaign().is_some()) {
        let mut request = seeded(rulebook, 600);
        request.turns = Some(2);
        request.settings = vec![(Id::new("battles"), Id::new("3"))];
        assert!(play_out_campaign(&request, Level::Random).battles_finished() > 1);
        let mut campaign = Campaign::start(&request).unwrap();
        let mut queue = Queue::new(|_, briefing| bot::answer(Level::Easy, briefing));
        queue.push(Directive::AutoAll);
        queue.drain(&mut campaign).unwrap();
        assert!(campaign.outcome().is_some());
    }
}
