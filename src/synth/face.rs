//! What one cell of a drawn grid holds.

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Face {
    /// No tile.
    Hole,
    /// A tile with nothing on it.
    Bare,
    /// A bare tile in this colour of the palette.
    Coloured(u32),
    Icon,
    /// A photograph of its own.
    Photo,
    Number(u32),
    Word(String),
    /// A piece of a picture, with the cell where it belongs.
    Piece(usize),
    /// One of a few kinds of token, such as a 2048 tile of this rank with no number.
    Symbol(u32),
    /// A named block that spans this many rows and columns. The other cells under it are holes.
    Block(usize, usize),
}
