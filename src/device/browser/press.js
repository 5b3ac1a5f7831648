// Clicks the first button for the selector that a person could click, and answers whether there was one.
function isOnTop(button) {
  if (!button.checkVisibility({ opacityProperty: true, visibilityProperty: true })) return false;
  button.scrollIntoView({ block: 'nearest', behavior: 'instant' });
  const { left, top, width, height } = button.getBoundingClientRect();
  return button.contains(document.elementFromPoint(left + width / 2, top + height / 2));
}

const { scrollX, scrollY } = window;
const button = [...document.querySelectorAll(arguments[0])].find(isOnTop);
button?.click();
scrollTo({ left: scrollX, top: scrollY, behavior: 'instant' });
return !!button;
