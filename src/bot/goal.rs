//! Somewhere to head for, and the way there.

use std::cell::{OnceCell, RefCell};
use std::collections::VecDeque;
use std::rc::Rc;
use std::sync::Arc;

use crate::engine::Board;
use crate::table::{Base, Cell, DistanceField, Map, OnFoot};

/// Room for every objective of a scenario, and for each seat's enemies.
const WAYS_REMEMBERED: usize = 16;

thread_local! {
    /// Finding a way is the dearest part of a decision, and the next one mostly wants the same.
    static RECENT_WAYS: RefCell<VecDeque<Rc<Way>>> = const { RefCell::new(VecDeque::new()) };
}

pub struct Goal {
    cells: Vec<Cell>,
    way: OnceCell<Rc<Way>>,
}

struct Way {
    map: Arc<Map>,
    goals: Vec<Cell>,
    field: DistanceField,
}

impl Goal {
    pub fn new(cells: Vec<Cell>) -> Self {
        let way = OnceCell::new();
        Self { cells, way }
    }

    /// In inches, round obstacles if there is a way round them.
    pub fn distance(&self, board: &Board, from: Cell) -> f64 {
        let way = (self.way).get_or_init(|| Way::toward(board.shared_map(), &self.cells));
        let walk = way.field.distance(from);
        walk.map_or_else(|| self.beeline(from), |walk| walk.as_inches())
    }

    /// Whether it is a stretch of ground or a way out, which has room for everybody.
    pub fn is_wide(&self) -> bool {
        self.cells.len() >= 16
    }

    pub fn beeline(&self, from: Cell) -> f64 {
        self.nearest(from)
            .map_or(0.0, |cell| cell.distance(from).as_inches())
    }

    pub fn nearest(&self, from: Cell) -> Option<Cell> {
        self.cells
            .iter()
            .copied()
            .min_by_key(|cell| cell.distance_squared(from))
    }
}

impl Way {
    fn toward(map: &Arc<Map>, goals: &[Cell]) -> Rc<Self> {
        RECENT_WAYS.with_borrow_mut(|recent| {
            let is_wanted = |way: &Rc<Self>| Arc::ptr_eq(&way.map, map) && way.goals == goals;
            let known = recent.iter().position(is_wanted);
            let known = known.and_then(|index| recent.remove(index));
            let way = known.unwrap_or_else(|| Rc::new(Self::survey(map, goals)));
            recent.push_front(Rc::clone(&way));
            recent.truncate(WAYS_REMEMBERED);
            way
        })
    }

    fn survey(map: &Arc<Map>, goals: &[Cell]) -> Self {
        let walker = Base::point(map.zone().first);
        Self {
            map: Arc::clone(map),
            goals: goals.to_vec(),
            field: DistanceField::toward(map, goals.iter().copied(), walker, &OnFoot),
        }
    }
}
