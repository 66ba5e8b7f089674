//! The back end of a small game: moves, pencil marks, a check of the entries, and saved games.
//!
//! `cargo run --example game --features sudoku-check/serde`

use std::error::Error;

use sudoku_check::{Board, Cell, Rules, Solver, Status, Variant};

struct Game {
    puzzle: Board,
    board: Board,
}

impl Game {
    fn new(puzzle: Board) -> Self {
        Self { board: puzzle.clone(), puzzle }
    }

    /// Enters a value, unless it is plainly wrong. The error is for the player.
    fn play(&mut self, cell: Cell, value: u8) -> Result<(), String> {
        if self.puzzle.get(cell) != Some(0) {
            return Err(format!("{cell} is not yours to fill"));
        }
        if let Some(blocker) = self.board.blockers(cell, value).first() {
            return Err(format!("{blocker} rules out {value}"));
        }
        self.board.set(cell, value).map_err(|error| error.to_string())
    }

    fn pencil_marks(&self, cell: Cell) -> Vec<u8> {
        self.board.candidates().of(cell).collect()
    }

    /// "Where did I go wrong?"
    fn mistakes(&self) -> Result<Vec<Cell>, Box<dyn Error>> {
        Ok(Solver::new()
            .mistakes(&self.puzzle, &self.board)?
            .ok_or("the puzzle has no solution")?)
    }

    fn is_won(&self) -> bool {
        self.board.status() == Status::Solved
    }

    fn save(&self) -> serde_json::Result<String> {
        serde_json::to_string(&[&self.puzzle, &self.board])
    }

    fn load(saved: &str) -> serde_json::Result<Self> {
        serde_json::from_str(saved).map(|[puzzle, board]: [Board; 2]| Self { puzzle, board })
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let rules = Rules::classic(4)?.with_variant(Variant::Diagonal)?;
    let mut game = Game::new(Board::parse_with(rules, "123. .... .... ....")?);
    let (corner, slip) = (Cell::new(3, 3), Cell::new(1, 0));
    assert_eq!(game.pencil_marks(corner), [2, 3, 4]);
    assert_eq!(game.play(corner, 1), Err("r1c1 rules out 1".into()));
    game.play(Cell::new(1, 2), 1)?;

    // It breaks no rule, and yet leads nowhere.
    game.play(slip, 4)?;
    let mut game = Game::load(&game.save()?)?;
    assert_eq!(game.mistakes()?.len(), 1);

    game.board = game.puzzle.clone();
    for (index, value) in [4, 3, 4, 1, 2, 4, 3, 2, 1, 2, 1, 4, 3].into_iter().enumerate() {
        game.play(Cell::from_index(index + 3, 4).ok_or("off the board")?, value)?;
    }
    assert!(game.is_won());
    println!("{}", game.board.draw(&[], |value| value));
    Ok(())
}

#[test]
fn a_game_is_played_saved_and_won() -> Result<(), Box<dyn Error>> {
    main()
}
