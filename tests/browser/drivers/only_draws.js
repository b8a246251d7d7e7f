// Makes it an error for the page to send, request, store or change its history from within `drawPage`.
// Every test in Chromium runs under this. `window.drawings` shows that the check does recognise a drawing.
{
  Error.stackTraceLimit = 100;
  const isDrawing = () => new Error().stack.includes("drawPage");
  const before = (owner, name, act) => {
    const original = owner[name];
    owner[name] = function (...values) {
      act(name);
      return original.apply(this, values);
    };
  };
  const complain = (name) => isDrawing() && reportError(new Error(`The page calls ${name} while it draws.`));
  before(window, "fetch", complain);
  before(WebSocket.prototype, "send", complain);
  before(Storage.prototype, "setItem", complain);
  before(HTMLHeadElement.prototype, "append", complain); // a late part's styles
  for (const name of ["pushState", "replaceState", "go"]) before(History.prototype, name, complain);
  window.drawings = 0;
  before(HTMLHtmlElement.prototype, "toggleAttribute", () => isDrawing() && window.drawings++);
}
