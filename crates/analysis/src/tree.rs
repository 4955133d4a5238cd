//! A game with all that has been tried in it, and the position that is being looked at.

use std::collections::BTreeMap;

use visavis_protocol::ReviewLine;
use visavis_rules::{Game, IllegalMove, Move, Point};

use crate::Study;

pub struct Node {
    pub game: Game,
    /// The position before, and the move from there. None for the start.
    pub origin: Option<(usize, Move)>,
    /// The game's own move first, if it has one here.
    pub children: Vec<usize>,
    /// The last number that a move has been given on the way here.
    pub number: usize,
    pub comment: Option<String>,
}

/// Positions are numbered as in a record: the game's own come first, and each comes after the one before it.
pub struct Tree {
    nodes: Vec<Node>,
    /// The number of the game's last position.
    end: usize,
    current: usize,
    /// The positions that have been stepped back from, the latest last.
    retraced: Vec<usize>,
}

impl Tree {
    /// At the end of the game.
    pub fn new(study: &Study) -> Self {
        let start =
            Node { game: study.position(0).clone(), origin: None, children: Vec::new(), number: 0, comment: None };
        let end = study.moves().len();
        let mut tree = Self { nodes: vec![start], end, current: end, retraced: Vec::new() };
        for (parent, mv) in study.moves().iter().enumerate() {
            tree.add(parent, *mv, study.position(parent + 1).clone());
        }
        for &(parent, mv) in &study.record().side_moves {
            let Some(mut game) = tree.nodes.get(parent).map(|node| node.game.clone()) else { break };
            if game.play(mv).is_err() {
                break;
            }
            tree.add(parent, mv, game);
        }
        for (node, number) in tree.nodes.iter_mut().zip(0..) {
            node.comment = study.record().comments.get(&number).cloned();
        }
        tree
    }

    fn add(&mut self, parent: usize, mv: Move, game: Game) -> usize {
        let number = self.nodes[parent].number + usize::from(game.numbers(mv));
        self.nodes.push(Node { game, origin: Some((parent, mv)), children: Vec::new(), number, comment: None });
        let added = self.nodes.len() - 1;
        self.nodes[parent].children.push(added);
        added
    }

    pub fn node(&self, index: usize) -> &Node {
        &self.nodes[index]
    }

    pub fn current(&self) -> usize {
        self.current
    }

    pub fn game(&self) -> &Game {
        &self.nodes[self.current].game
    }

    pub fn is_played(&self, index: usize) -> bool {
        index <= self.end
    }

    /// From the first move to the present position, each with the position after it.
    pub fn path(&self) -> Vec<(Move, usize)> {
        let indexes = std::iter::successors(Some(self.current), |index| Some(self.nodes[*index].origin?.0));
        let mut path: Vec<_> = indexes.filter_map(|index| Some((self.nodes[index].origin?.1, index))).collect();
        path.reverse();
        path
    }

    /// The pieces on the board, in the order of play.
    pub fn placed(&self) -> Vec<Point> {
        self.path().into_iter().filter_map(|(mv, index)| self.nodes[index].game.stone_placed_by(mv)).collect()
    }

    pub fn line(&self) -> ReviewLine {
        let (played, tried): (Vec<_>, Vec<_>) = self.path().into_iter().partition(|(_, index)| self.is_played(*index));
        ReviewLine::new(played.len() as u32, tried.into_iter().map(|(mv, _)| mv).collect())
    }

    /// As far as it is legal.
    pub fn go_along(&mut self, line: &ReviewLine) {
        self.go_to((line.played as usize).min(self.end));
        let _ = line.tried.iter().try_for_each(|mv| self.play(*mv));
    }

    /// About the present position. An empty one is none.
    pub fn set_comment(&mut self, comment: &str) {
        self.nodes[self.current].comment = (!comment.trim().is_empty()).then(|| comment.to_owned());
    }

    /// Stays, if there is no such position.
    pub fn go_to(&mut self, index: usize) {
        if index < self.nodes.len() {
            self.current = index;
            self.retraced.clear();
        }
    }

    pub fn step_back(&mut self) {
        if let Some((parent, _)) = self.nodes[self.current].origin {
            self.retraced.push(std::mem::replace(&mut self.current, parent));
        }
    }

    /// The way that was stepped back along, or else the first.
    pub fn step_forward(&mut self) {
        self.current =
            self.retraced.pop().or(self.nodes[self.current].children.first().copied()).unwrap_or(self.current);
    }

    /// The end of the game, or of the variation.
    pub fn go_to_last(&mut self) {
        if self.is_played(self.current) {
            return self.go_to(self.end);
        }
        while !self.nodes[self.current].children.is_empty() {
            self.step_forward();
        }
    }

    /// Follows the move if it is there already.
    pub fn play(&mut self, mv: Move) -> Result<(), IllegalMove> {
        let parent = self.current;
        let known = self.nodes[parent].children.iter().find(|child| self.nodes[**child].origin == Some((parent, mv)));
        let next = match known.copied() {
            Some(child) => child,
            None => {
                let mut game = self.game().clone();
                game.play(mv)?;
                self.add(parent, mv, game)
            }
        };
        self.go_to(next);
        Ok(())
    }

    /// Removes the last move and all that follows it, unless it is the game's own.
    pub fn delete(&mut self) {
        let deleted = self.current;
        if let Some((parent, _)) = self.nodes[deleted].origin
            && !self.is_played(deleted)
        {
            self.nodes[parent].children.retain(|child| *child != deleted);
            self.go_to(parent);
        }
    }

    /// `study`, with this tree's variations and comments.
    pub fn annotate(&self, study: Study) -> Study {
        let mut numbers: BTreeMap<usize, usize> = (0..=self.end).map(|index| (index, index)).collect();
        let mut side_moves = Vec::new();
        for (index, node) in self.nodes.iter().enumerate().skip(self.end + 1) {
            if let Some((parent, mv)) = node.origin
                && self.nodes[parent].children.contains(&index)
                && let Some(number) = numbers.get(&parent).copied()
            {
                side_moves.push((number, mv));
                numbers.insert(index, self.end + side_moves.len());
            }
        }
        let comments =
            numbers.iter().filter_map(|(index, number)| Some((*number, self.nodes[*index].comment.clone()?)));
        study.annotated(side_moves, comments.collect())
    }
}

#[test]
fn variations_outlast_stepping_and_saving_and_a_deleted_one_takes_its_followers_along() {
    let read =
        |text: &str| Study::from(visavis_records::read_text(text, &Default::default()).unwrap().remove(0).unwrap());
    let study = read("(;GM[2];B[f5](;W[d6];B[c3])(;W[f4]C[Parallel]))");
    let mv = |name| visavis_rules::Variant::Reversi.parse_move(name).unwrap();
    let mut tree = Tree::new(&study);
    let tried = ReviewLine::new(1, vec![mv("f6"), mv("e6")]);
    tree.go_along(&tried);
    (0..5).for_each(|_| tree.step_back());
    (0..5).for_each(|_| tree.step_forward());
    assert_eq!(tree.line(), tried);
    tree.go_along(&ReviewLine::new(1, vec![mv("f4"), mv("e3")]));
    tree.go_along(&ReviewLine::new(1, vec![mv("f6")]));
    tree.delete();
    tree.step_forward();
    tree.delete();
    assert_eq!(tree.line(), ReviewLine::new(2, Vec::new()));
    assert_eq!(tree.annotate(study), read("(;GM[2];B[f5](;W[d6];B[c3])(;W[f4]C[Parallel];B[e3]))"));
}
