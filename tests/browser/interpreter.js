// Keeps Flutter's accessibility tree in English, for the driver to read. What is drawn stays in the app's language.
(language) => {
  if (window.interpreted) return;
  window.interpreted = true;
  Object.defineProperties(navigator, { language: { value: language }, languages: { value: [language] } });
  const english = new WeakMap();

  function* untranslated(host) {
    const nodes = [...host.querySelectorAll("[aria-label]")].map((node) => node.getAttributeNode("aria-label"));
    const walker = document.createTreeWalker(host, NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) nodes.push(walker.currentNode);
    yield* nodes.filter((node) => english.get(node) !== node.nodeValue);
  }

  new MutationObserver(() => {
    const host = document.querySelector("flt-semantics-host"), nodes = host ? [...untranslated(host)] : [];
    if (!nodes.length) return;
    // The layout check knows a text field's label by the words that are drawn.
    for (const node of nodes) if (node.ownerElement) node.ownerElement.ownLabel = node.nodeValue;
    // It waits for the answer, so that the driver never meets the other language and takes a thing for gone.
    const request = new XMLHttpRequest();
    request.open("POST", "/in-english", false);
    request.send(JSON.stringify(nodes.map((node) => node.nodeValue)));
    JSON.parse(request.responseText).forEach((text, place) => english.set(nodes[place], nodes[place].nodeValue = text));
  }).observe(document, { subtree: true, childList: true, characterData: true, attributeFilter: ["aria-label"] });
}
