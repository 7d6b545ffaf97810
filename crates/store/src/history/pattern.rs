//! The value of a search term: a whole text, with wildcards, in which the case of ASCII letters does not count.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Piece {
    Byte(u8),
    OneCharacter,
    Anything,
}

#[derive(Clone, Debug)]
pub struct Pattern(Vec<Piece>);

impl Pattern {
    /// `*` stands for any text and, if `has_question_marks`, `?` for one character. `\` before either, or before
    /// itself, takes that away.
    pub fn new(text: &str, has_question_marks: bool) -> Self {
        let mut bytes = text.bytes().peekable();
        let pieces = std::iter::from_fn(|| {
            Some(match bytes.next()? {
                b'*' => Piece::Anything,
                b'?' if has_question_marks => Piece::OneCharacter,
                b'\\' => Piece::Byte(bytes.next_if(|next| b"*?\\".contains(next)).unwrap_or(b'\\')),
                byte => Piece::Byte(byte),
            })
        });
        Self(pieces.collect())
    }

    /// Its text, if it has no wildcard.
    pub fn literal(&self) -> Option<Vec<u8>> {
        self.0.iter().map(|piece| if let Piece::Byte(byte) = piece { Some(*byte) } else { None }).collect()
    }

    /// Whether it can match a text in which a secret is hidden, and yet not match the true text.
    pub fn can_match_a_mask(&self) -> bool {
        self.0.iter().any(|piece| matches!(piece, Piece::OneCharacter | Piece::Byte(b'*')))
    }

    #[inline]
    pub fn matches(&self, text: &[u8]) -> bool {
        let width = |at: usize| text[at].leading_ones().max(1) as usize;
        // The place after the latest `*`, and where the text that it stands for ends so far.
        let (mut piece, mut at, mut star) = (0, 0, None);
        while at < text.len() {
            match (self.0.get(piece), star) {
                (Some(Piece::Anything), _) if piece + 1 == self.0.len() => return true,
                (Some(Piece::Anything), _) => (piece, star) = (piece + 1, Some((piece + 1, at))),
                (Some(Piece::OneCharacter), _) => (piece, at) = (piece + 1, at + width(at)),
                (Some(Piece::Byte(byte)), _) if byte.eq_ignore_ascii_case(&text[at]) => {
                    (piece, at) = (piece + 1, at + 1)
                }
                (_, Some((after, end))) => {
                    (piece, at) = (after, end + width(end));
                    star = Some((after, at));
                }
                (_, None) => return false,
            }
        }
        self.0[piece..].iter().all(|piece| *piece == Piece::Anything)
    }
}
