// Links, the address bar and the browser's Back.

const KINDS = ["play", "join", "watch", "replay", "review", "ghost", "edit"];
const LONGEST_NAME = 300;

/** The opening that the address bar asks for. */
export function openingInAddress() {
  const query = new URLSearchParams(location.search);
  const kind = KINDS.find((each) => query.get(each));
  return kind ? `${kind} ${String(query.get(kind)).trim().slice(0, LONGEST_NAME)}` : "";
}

/** @param {string} opening */
export function linkTo(opening, page = "") {
  const [kind, ...words] = opening.split(" ");
  const name = encodeURIComponent(words.join(" ")).replace(/%2F/g, "/");
  return (page || new URL(".", location.href).href) + (KINDS.includes(kind) ? `?${kind}=${name}` : "");
}

/** Keeps one entry in the history for each step from the home menu, so that Back closes what was opened. */
export class Trail {
  /** @param {() => void} goBack */
  constructor(goBack) {
    this.depth = Number(history.state);
    this.opening = openingInAddress();
    /** Set while the browser is on its way to an entry that the page has asked for. */
    this.travel = 0;
    addEventListener("popstate", () => {
      const isPlayers = !this.travel;
      clearTimeout(this.travel);
      this.travel = 0;
      if (isPlayers && Number(history.state) < this.depth) {
        goBack();
      } else {
        this.follow(this.depth, this.opening);
      }
    });
  }

  /** @type {(depth: number, opening: string) => void} */
  follow(depth, opening) {
    this.depth = depth;
    this.opening = opening;
    if (this.travel) return;
    let here = Number(history.state);
    const address = linkTo(here > 0 ? opening : "");
    // Even an entry that is about to be left, since a reload may come first.
    if (location.href !== address) history.replaceState(here, "", address);
    if (here > depth) {
      this.travel = setTimeout(() => (this.travel = 0), 2000);
      history.go(depth - here);
    }
    while (here < depth) history.pushState(++here, "", linkTo(opening));
  }
}
