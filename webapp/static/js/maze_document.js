// All that the maze editor edits, as the one text that drafts.js keeps.

const FIELDS = ["title", "brief", "teaches"];

export class MazeDocument {
  #maze;
  #controller;
  #stories = [...document.querySelectorAll("[data-language]")];
  #listeners = [];

  /** `maze` and `controller` are editors. */
  constructor(maze, controller, { stories }) {
    this.#maze = maze;
    this.#controller = controller;
    this.#showStories(stories);
    const changed = () => this.#listeners.forEach((listener) => listener());
    for (const editor of [maze, controller]) editor.onEdit(changed);
    for (const fieldset of this.#stories) fieldset.addEventListener("input", changed);
  }

  get value() {
    const stories = this.#stories.map(({ dataset, elements }) => [dataset.language, {
      ...Object.fromEntries(FIELDS.map((name) => [name, elements[name].value])),
      hints: elements.hints.value.split("\n").filter(Boolean),
    }]);
    return { text: this.#maze.source, stories: Object.fromEntries(stories), controller: this.#controller.source };
  }

  get source() {
    return JSON.stringify(this.value);
  }

  set source(json) {
    const { text, stories, controller } = JSON.parse(json);
    this.#showStories(stories);
    this.#controller.source = controller;
    this.#maze.source = text;
  }

  readable(json) {
    return JSON.parse(json).text;
  }

  onEdit(listener) {
    this.#listeners.push(listener);
  }

  #showStories(stories) {
    for (const { dataset, elements } of this.#stories) {
      const story = stories[dataset.language];
      for (const name of FIELDS) elements[name].value = story?.[name] ?? "";
      elements.hints.value = story?.hints.join("\n") ?? "";
    }
  }
}
