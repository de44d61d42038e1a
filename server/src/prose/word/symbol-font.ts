/**
 * What the Symbol font shows for `text`, in as many characters. It draws `m` as μ, so that "5 mg" in the file may be
 * 5 μg on the page. Word also stores its characters from U+F000 up. The encoding is Adobe's.
 */
export function asSymbolFontShows(text: string): string {
  return text.replace(/[A-Za-z\-\xA1-\xFF\uF020-\uF0FF]/g, (stored) => {
    const character = String.fromCharCode(stored.charCodeAt(0) & 0xff);
    const index = STORED.indexOf(character);
    return index >= 0 ? SHOWN[index] : /[ !#%&(-?[\]]/.test(character) ? character : "\uFFFC";
  });
}

const STORED =
  "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz-\xA2\xA3\xAC\xAD\xAE\xAF\xB0\xB1\xB3\xB4\xB7\xB8\xB9\xBB\xD7";
const SHOWN = "ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖαβχδεφγηιϕκλμνοπθρστυϖωξψζ−′≤←↑→↓°±≥×•÷≠≈⋅";
