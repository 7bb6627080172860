//! The one door into a game, for keys, scripts and computer players alike.

use std::collections::VecDeque;

use super::{
    Briefing, Command, Directive, Game, Level, Order, Refused, Seat, Source, StandingAnswer, Viewer,
};

/// How the computer chooses an answer.
pub type Computer = fn(Level, &Briefing<'_>) -> Command;

/// A game, or a series of them.
pub trait Playable {
    /// The one that takes commands now.
    fn game(&self) -> &Game;

    fn game_mut(&mut self) -> &mut Game;

    /// Goes on to the next game if that one has had its turn, and says whether it did.
    fn move_on(&mut self) -> Result<bool, Refused>;
}

impl Playable for Game {
    fn game(&self) -> &Game {
        self
    }

    fn game_mut(&mut self) -> &mut Game {
        self
    }

    fn move_on(&mut self) -> Result<bool, Refused> {
        Ok(false)
    }
}

/// Orders waiting for a game. Standing answers and the computer's seats go ahead of them.
pub struct Queue {
    computer: Computer,
    orders: VecDeque<Order>,
}

impl Queue {
    pub fn new(computer: Computer) -> Self {
        let orders = VecDeque::new();
        Self { computer, orders }
    }

    pub fn push(&mut self, order: impl Into<Order>) {
        self.orders.push_back(order.into());
    }

    /// Goes on until a person must answer and no order is left. A refused order is dropped with
    /// all behind it, which were given in the belief that it would be obeyed.
    pub fn drain(&mut self, play: &mut impl Playable) -> Result<(), Refused> {
        loop {
            while play.move_on()? {}
            if let Some((command, source)) = self.unasked_answer(play.game()) {
                play.game_mut().answer(&command, source)?;
            } else if let Some(order) = self.orders.pop_front() {
                self.obey(play, &order)
                    .inspect_err(|_| self.orders.clear())?;
            } else {
                return Ok(());
            }
        }
    }

    /// The answer of a seat that the computer plays, or a standing one. It may take a while.
    pub fn unasked_answer(&self, game: &Game) -> Option<(Command, Source)> {
        let briefing = game.briefing()?;
        match game.computer(briefing.question().seat()) {
            Some(level) => Some(((self.computer)(level, &briefing), Source::Computer)),
            None => Some((
                game.standing().answer(briefing.question())?,
                Source::Standing,
            )),
        }
    }

    /// Carries out one order at once, and nothing that follows from it.
    pub fn obey(&self, play: &mut impl Playable, order: &Order) -> Result<(), Refused> {
        let game = play.game_mut();
        if let Some(named) = order.seat {
            let asked = asked_seat(game)?;
            if named != asked {
                return Err(Refused::OutOfTurn { named, asked });
            }
        }
        match &order.directive {
            Directive::Answer(command) => game.answer(command, Source::Person),
            // It counts as the person's own, so that `undo` takes it back.
            Directive::Auto => self.let_computer_answer(game, Source::Person),
            Directive::AutoAll => self.play_while(play, |_| true),
            Directive::AutoDeploy => {
                self.play_while(play, |game| game.view(Viewer::Public).turn() == 0)
            }
            Directive::Referee(ruling) => game.propose(ruling.clone()),
            Directive::Undo => game.undo(),
            Directive::TakeBack => game.take_back(),
            Directive::Concede => game.concede(Source::Person),
            Directive::Computer(seat, level) => game.set_computer(*seat, *level),
            Directive::Standing {
                unit,
                topic,
                policy,
            } => {
                let board = game.view(Viewer::Public);
                let seat = match *unit {
                    Some(unit) => (board.knows(unit).then(|| board.owner(unit)).flatten())
                        .ok_or(Refused::Nobody(unit.into()))?,
                    None => asked_seat(game)?,
                };
                game.standing_mut().set(StandingAnswer {
                    seat,
                    unit: *unit,
                    topic: topic.clone(),
                    policy: *policy,
                });
                Ok(())
            }
        }
    }

    fn play_while(
        &self,
        play: &mut impl Playable,
        goes_on: impl Fn(&Game) -> bool,
    ) -> Result<(), Refused> {
        while play.game().briefing().is_some() && goes_on(play.game()) {
            self.let_computer_answer(play.game_mut(), Source::Computer)?;
            while play.move_on()? {}
        }
        Ok(())
    }

    fn let_computer_answer(&self, game: &mut Game, source: Source) -> Result<(), Refused> {
        let Some(briefing) = game.briefing() else {
            return Ok(());
        };
        let level = game
            .computer(briefing.question().seat())
            .unwrap_or_default();
        let command = (self.computer)(level, &briefing);
        game.answer(&command, source)
    }
}

fn asked_seat(game: &Game) -> Result<Seat, Refused> {
    Ok(game.question().ok_or(Refused::Over)?.seat())
}
