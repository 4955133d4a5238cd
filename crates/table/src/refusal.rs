//! Why a table will not take an item.

use visavis_rules::{IllegalMove, OptionError};

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("the data is garbled")]
    Garbled,
    #[error("the signature is wrong")]
    BadSignature,
    #[error("it does not follow from the moves so far")]
    BrokenChain,
    #[error("the position after it does not have the hash that it claims")]
    WrongHash,
    #[error("its share of the dice is not the one promised at the start")]
    WrongLink,
    #[error("it is the other player's turn")]
    OutOfTurn,
    #[error(transparent)]
    Illegal(#[from] IllegalMove),
    #[error("the game is over")]
    GameOver,
    #[error("a draw of lots or a throw is under way")]
    ChanceOwed,
    #[error("the other player has not agreed to it")]
    NotAgreed,
    #[error("takebacks are off in this game")]
    TakebacksOff,
    #[error("in this game a takeback can be asked for only on one's own turn")]
    TakebackOffTurn,
    #[error("there is no move to take back")]
    NothingToTakeBack,
    #[error("a throw of the dice cannot be taken back")]
    TakebackOverThrow,
    #[error("the game has gone too far to be aborted")]
    TooLateToAbort,
    #[error("the match has reached its limit of {} entries", crate::MAX_ENTRIES)]
    LogFull,
    #[error("the terms are not the ones agreed on")]
    BadTerms,
    #[error("it is played under rules version {0}, and this program has {ours}", ours = visavis_rules::RULES_VERSION)]
    RulesVersion(u16),
    #[error(transparent)]
    Options(#[from] OptionError),
}
