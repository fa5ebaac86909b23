"""A position as SVG, for notebooks."""

from ._outflank import Position

_FILLS = {"X": "#111", "O": "#fafafa"}


def svg(position: Position) -> str:
    """The board with its legal moves marked. A square is 10 units wide."""
    black, white = position.discs
    turn = "The game is over" if position.is_over() else f"{position.side.title()} to move"
    caption = f"Black {black}, White {white}. {turn}."
    parts = ['<rect x="-7" y="-7" width="90" height="96" rx="2" fill="#f3efe4"/>']
    for line, letter in enumerate("abcdefgh"):
        parts.append(f'<text x="{10 * line + 5}" y="-2">{letter}</text>')
        parts.append(f'<text x="-3.5" y="{10 * line + 6.5}">{line + 1}</text>')
    legal = position.legal_moves()
    for square, symbol in enumerate(str(position)[:64]):
        row, column = divmod(square, 8)
        x, y = 10 * column, 10 * row
        parts.append(
            f'<rect x="{x}" y="{y}" width="10" height="10" fill="#2e7d4f" stroke="#17452b"'
            ' stroke-width="0.3"/>'
        )
        centre = f'cx="{x + 5}" cy="{y + 5}"'
        if symbol in _FILLS:
            parts.append(f'<circle {centre} r="4.2" fill="{_FILLS[symbol]}"/>')
        elif f"{'abcdefgh'[column]}{row + 1}" in legal:
            parts.append(f'<circle {centre} r="1" fill="#17452b"/>')
    parts.append(f'<text x="40" y="86">{caption}</text>')
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="-7 -7 90 96" width="300" height="320"'
        f' role="img" aria-label="{caption}" font-family="sans-serif" font-size="4"'
        f' text-anchor="middle">{"".join(parts)}</svg>'
    )
