// Building the page. Strings always become text, never markup.

export const byId = (id) => document.getElementById(id);

/** el("p.note", {title: "…", onclick}, "text", node, [more]). Absent children are left out. */
export function el(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const node = document.createElement(tag);
  node.classList.add(...classes.filter(Boolean));
  if (children[0]?.constructor === Object) Object.assign(node, children.shift());
  return fill(node, children);
}

export function fill(node, ...children) {
  node.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0));
  return node;
}

export const link = (text, onclick) => el("button.link", { onclick }, text);

export function showTab(name) {
  for (const tab of byId(`${name}-tab`).parentElement.children) {
    const panel = byId(tab.getAttribute("aria-controls"));
    panel.hidden = panel.id !== name;
    tab.ariaSelected = !panel.hidden;
    tab.tabIndex = panel.hidden ? -1 : 0;
  }
  byId(name).dispatchEvent(new Event("shown"));
}

export function startTabs() {
  for (const list of document.querySelectorAll("[role=tablist]")) {
    const tabs = [...list.children];
    tabs.forEach((tab, index) => {
      tab.onclick = () => showTab(tab.getAttribute("aria-controls"));
      tab.onkeydown = ({ key }) => {
        const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
        if (!step) return;
        const next = tabs.at((index + step) % tabs.length);
        next.click();
        next.focus();
      };
    });
    tabs[0].click();
  }
}
