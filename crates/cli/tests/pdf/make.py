"""Writes the PDFs in this folder from book.txt.

It needs reportlab and pypdf, and Debian's chromium, ghostscript, poppler-utils, sgt-puzzles and
texlive-games.
"""

import os
import subprocess
import tempfile
from pathlib import Path

from pypdf import PdfWriter
from reportlab.platypus import KeepTogether, Paragraph, SimpleDocTemplate, Spacer, Table

HERE = Path(__file__).resolve().parent
LINES = (HERE / "book.txt").read_text().splitlines()
BOOK = [
    (caption, [[cell.strip(".") for cell in board[at : at + 9]] for at in range(0, 81, 9)])
    for caption, board in zip(LINES[::2], LINES[1::2], strict=True)
]


def run(command):
    subprocess.run(command, shell=True, check=True, capture_output=True)


def reportlab():
    boxes = [("BOX", (x, y), (x + 2, y + 2), 2, "black") for x in (0, 3, 6) for y in (0, 3, 6)]
    style = [("GRID", (0, 0), (-1, -1), 0.5, "grey"), ("ALIGN", (0, 0), (-1, -1), "CENTER"), *boxes]
    parts = [
        KeepTogether([Paragraph(caption), Table(rows, 26, 26, style=style), Spacer(1, 30)])
        for caption, rows in BOOK
    ]
    SimpleDocTemplate(str(HERE / "reportlab.pdf")).build(parts)


def chromium(name, css):
    def table(rows):
        return "".join("<tr>" + "".join(f"<td>{cell}" for cell in row) for row in rows)

    figures = "".join(f"<figure><table>{table(rows)}</table><p>{it}</figure>" for it, rows in BOOK)
    common = """* { print-color-adjust: exact } figure { display: inline-block; margin: 14px }
        td { width: 28px; height: 28px; padding: 0; text-align: center }"""
    Path("page.html").write_text(f"<!doctype html><style>{common} {css}</style>{figures}")
    sandbox = "--no-sandbox" if os.geteuid() == 0 else ""
    run(
        f"chromium --headless {sandbox} --disable-background-networking --user-data-dir=profile "
        f"--no-pdf-header-footer --print-to-pdf={HERE}/chromium-{name}.pdf page.html"
    )


def latex(name, package, draw):
    body = "".join(
        rf"\begin{{center}}\begin{{minipage}}{{11cm}}\centering {caption}\par\medskip {draw(rows)}"
        r"\end{minipage}\end{center}"
        for caption, rows in BOOK
    )
    start = r"\documentclass{article}" + package + r"\begin{document}"
    Path("book.tex").write_text(start + body + r"\end{document}")
    run(f"pdflatex -interaction=batchmode book.tex && mv book.pdf {HERE}/latex-{name}.pdf")


def block(rows):
    lines = "".join("|" + "|".join(cell or " " for cell in row) + "|.\n" for row in rows)
    return "\\begin{sudoku-block}\n" + lines + r"\end{sudoku-block}"


def tabular(rows):
    ends = [r"\\\hline ", r"\\\hline ", r"\\\hline\hline "] * 3
    lines = "".join("&".join(row) + end for row, end in zip(rows, ends, strict=True))
    return r"\begin{tabular}{||c|c|c||c|c|c||c|c|c||}\hline\hline " + lines + r"\end{tabular}"


with tempfile.TemporaryDirectory() as scratch:
    os.chdir(scratch)
    reportlab()
    chromium(
        "table",
        """table { border-collapse: collapse; border: 3px solid } td { border: 1px dotted }
        td:nth-child(3n) { border-right: 2px solid }
        tr:nth-child(3n) { border-bottom: 2px solid }""",
    )
    chromium("gaps", "table { background: black; border-spacing: 1px } td { background: white }")
    latex("package", r"\usepackage{sudoku}", block)
    latex("tabular", "", tabular)
    for name, kind in [("solo", "3x3"), ("solo-jigsaw", "9j"), ("solo-killer", "3x3k")]:
        solo = f"/usr/games/sgt-solo --generate 2 --print 1x2 --with-solutions {kind}"
        run(f"{solo} | ps2pdf - {HERE}/{name}.pdf")
    os.chdir(HERE)
    run("pdftocairo -pdf reportlab.pdf cairo.pdf")
    run("gs -o outlines.pdf -sDEVICE=pdfwrite -dNoOutputFonts -dLastPage=1 reportlab.pdf")
    run("gs -o scan.pdf -sDEVICE=pdfimage8 -r72 -dLastPage=1 reportlab.pdf")
    encrypted = PdfWriter(clone_from="reportlab.pdf")
    encrypted.encrypt("secret", algorithm="RC4-128")
    encrypted.write("encrypted.pdf")
