// Tells the layout check what Flutter has drawn. A canvas cannot be asked, so this listens to the calls that Flutter
// makes to its renderer, skwasm, and follows the pictures that they record as far as the screen.
(() => {
  // A page that is opened again gets this script again, and a second listener would hear only the blank picture.
  if (window.whatIsDrawn) return;
  let onScreen = null;

  // A transform is [scale x, scale y, shift x, shift y], or null once it turns: nothing that spins is checked.
  const then = (outer, inner) => outer && inner && [
    outer[0] * inner[0], outer[1] * inner[1], outer[0] * inner[2] + outer[2], outer[1] * inner[3] + outer[3]];
  const placed = ([sx, sy, dx, dy], [left, top, right, bottom]) =>
    [left * sx + dx, top * sy + dy, right * sx + dx, bottom * sy + dy];

  function listenTo(skwasm, memory) {
    const floats = (at, count) => [...new Float32Array(memory.buffer, at, count)];
    const canvases = new Map(), recorders = new Map(), pictures = new Map();
    const lengths = new Map(), builders = new Map(), paragraphs = new Map();
    let scratch;

    const state = (canvas) => canvases.get(canvas)?.saved.at(-1) ?? {};
    const save = (canvas) => canvases.get(canvas)?.saved.push({ ...state(canvas) });
    const transform = (canvas, by) => { state(canvas).transform = then(state(canvas).transform, by); };
    const draw = (canvas, item) => state(canvas).transform && canvases.get(canvas).items.push({ ...item, ...state(canvas) });
    const box = (canvas, at) => draw(canvas, { box: floats(at, 4) });
    function clip(canvas, at) {
      const now = state(canvas);
      if (now.transform) now.clips = [...now.clips, placed(now.transform, floats(at, 4))];
    }

    function lines(paragraph, x, y) {
      return Array.from({ length: skwasm.paragraph_getLineCount(paragraph) }, (_, number) => {
        const line = skwasm.paragraph_getLineMetricsAtIndex(paragraph, number);
        const [left, width, baseline, ascent, descent, end] = ["Left", "Width", "Baseline", "Ascent", "Descent", "EndIndex"]
          .map((figure) => skwasm[`lineMetrics_get${figure}`](line));
        skwasm.lineMetrics_dispose(line);
        // About where the ink is. The rest of a line's height is space.
        return { end, box: [x + left, y + baseline - 0.62 * ascent, x + left + width, y + baseline + 0.3 * descent] };
      });
    }

    // Each is given the call's arguments, and then its result.
    const listeners = {
      skString16_allocate: (length, string) => lengths.set(string, length),
      paragraphBuilder_addText(builder, string) {
        const units = new Uint16Array(memory.buffer, skwasm.skString16_getData(string), lengths.get(string));
        builders.set(builder, (builders.get(builder) ?? "") + new TextDecoder("utf-16").decode(units.slice()));
      },
      paragraphBuilder_build(builder, paragraph) {
        paragraphs.set(paragraph, builders.get(builder) ?? "");
        builders.delete(builder);
      },
      pictureRecorder_beginRecording(recorder, _bounds, canvas) {
        canvases.set(canvas, { items: [], saved: [{ transform: [1, 1, 0, 0], clips: [] }] });
        recorders.set(recorder, canvases.get(canvas).items);
      },
      pictureRecorder_endRecording: (recorder, picture) => pictures.set(picture, recorders.get(recorder)),
      canvas_save: save,
      canvas_saveLayer: save,
      canvas_restore: (canvas) => canvases.get(canvas)?.saved.length > 1 && canvases.get(canvas).saved.pop(),
      canvas_restoreToCount: (canvas, count) => canvases.get(canvas)?.saved.splice(Math.max(count, 1)),
      canvas_translate: (canvas, x, y) => transform(canvas, [1, 1, x, y]),
      canvas_scale: (canvas, x, y) => transform(canvas, [x, y, 0, 0]),
      canvas_rotate: (canvas) => transform(canvas, null),
      canvas_transform(canvas, at) {
        const m = floats(at, 16), upright = !m[1] && !m[4] && m[0] > 0 && m[5] > 0;
        transform(canvas, upright ? [m[0], m[5], m[12], m[13]] : null);
      },
      canvas_clipRect: clip,
      canvas_clipRRect: clip,
      canvas_clipPath(canvas, path) {
        // Sixteen bytes of the renderer's memory, for it to write a rectangle in.
        scratch ??= skwasm.skString16_getData(skwasm.skString16_allocate(8));
        skwasm.path_getBounds(path, scratch);
        clip(canvas, scratch);
      },
      canvas_drawRect: box,
      canvas_drawRRect: box,
      canvas_drawDRRect: box,
      canvas_drawPicture: (canvas, picture) => draw(canvas, { picture: pictures.get(picture) ?? [] }),
      canvas_drawParagraph: (canvas, paragraph, x, y) => draw(canvas, {
        text: paragraphs.get(paragraph),
        lines: lines(paragraph, x, y),
        cut: Boolean(skwasm.paragraph_getDidExceedMaxLines(paragraph)),
      }),
      surface_renderPictures(_surface, at, count) {
        onScreen = [...new Uint32Array(memory.buffer, at, count)].flatMap((picture) => pictures.get(picture));
      },
    };
    const heard = { ...skwasm };
    for (const [name, listener] of Object.entries(listeners)) {
      if (!skwasm[name]) throw new Error(`Flutter's renderer no longer has ${name}, which the layout check needs`);
      heard[name] = (...given) => {
        const result = skwasm[name](...given);
        listener(...given, result);
        return result;
      };
    }
    // Filling in the pixels is a fifth of the work where there is no graphics card, so the renderer is handed an
    // empty picture unless the test looks at them. Flutter lays out, records and hit-tests the screen all the same.
    let blank;
    const render = heard.surface_renderPictures;
    heard.surface_renderPictures = (surface, at, count) => {
      if (!window.unpainted) {
        window.paintings = (window.paintings ?? 0) + 1;
        return render(surface, at, count);
      }
      listeners.surface_renderPictures(surface, at, count);
      if (!blank) {
        const recorder = skwasm.pictureRecorder_create();
        skwasm.pictureRecorder_beginRecording(recorder, skwasm.skString16_getData(skwasm.skString16_allocate(8)));
        blank = skwasm.pictureRecorder_endRecording(recorder);
      }
      new Uint32Array(memory.buffer, at, count).fill(blank);
      return skwasm.surface_renderPictures(surface, at, count);
    };
    return heard;
  }

  const instantiate = WebAssembly.instantiate;
  WebAssembly.instantiate = (module, imports, ...rest) => instantiate(
    module, imports?.skwasm ? { ...imports, skwasm: listenTo(imports.skwasm, imports.ffi.memory) } : imports, ...rest);

  function* flattened(items, outer, outerClips) {
    for (const { picture, box, text, lines, cut, ...at } of items) {
      const transform = then(outer, at.transform), clips = [...outerClips, ...at.clips.map((clip) => placed(outer, clip))];
      if (picture) yield* flattened(picture, transform, clips);
      else if (box) yield { box: placed(transform, box), clips };
      else if (text.trim()) yield {
        text, cut, clips,
        lines: lines.map(({ box, end }, number) => ({ box: placed(transform, box), text: text.slice(lines[number - 1]?.end, end) })),
      };
    }
  }

  const boxOf = (node) => (({ left, top, right, bottom }) => [left, top, right, bottom])(node.getBoundingClientRect());
  const scrolls = (node) => node.querySelector(":scope > flt-semantics-scroll-overflow") && /scroll/.test(node.style.overflow + node.style.overflowX + node.style.overflowY);

  // In the order of painting, and in the page's own pixels. As text, which Playwright hands over far sooner.
  window.whatIsDrawn = () => {
    const nodes = [...document.querySelectorAll("flt-semantics")], scrollers = nodes.filter(scrolls);
    const controls = nodes.filter((node) => node.matches("[role=button], [role=switch], [role=checkbox], :has(> input, > textarea)"));
    return JSON.stringify({
      screen: [0, 0, innerWidth, innerHeight],
      drawn: onScreen && [...flattened(onScreen, [1 / devicePixelRatio, 1 / devicePixelRatio, 0, 0], [])],
      canvaskit: Boolean(window.flutterCanvasKit),  // Flutter's other renderer, which is not listened to
      scrollers: scrollers.map(boxOf),
      controls: controls.map((node) => ({
        label: node.querySelector(":scope > input, :scope > textarea")?.ownLabel  // see interpreter.js
          || node.getAttribute("aria-label") || node.textContent || node.querySelector("[aria-label]")?.ariaLabel || "",
        box: boxOf(node),
        typed: node.matches(":has(> input, > textarea)"),
        scroller: scrollers.findLastIndex((scroller) => scroller.contains(node)),
        within: controls.findLastIndex((other) => other !== node && other.contains(node)),
      })),
    }, (_, value) => value?.toFixed ? Math.round(value * 10) / 10 : value);
  };
})();
