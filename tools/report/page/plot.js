'use strict';
// Elements, axes and figures, in general. Text only ever enters the page as text nodes.

function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

const note = text => element('span', {className: 'note'}, text);
const figures = (...children) => element('div', {className: 'figures'}, ...children.filter(Boolean));
const short = value => String(Number(value.toPrecision(3)));

Chart.defaults.animation = false;
Chart.defaults.maintainAspectRatio = false;
Chart.defaults.color = '#39434f';
Chart.defaults.borderColor = '#e6e9ee';
Chart.defaults.font.family = 'system-ui, sans-serif';
Object.assign(Chart.defaults.plugins.legend, {position: 'bottom'});
Object.assign(Chart.defaults.plugins.legend.labels, {usePointStyle: true, boxWidth: 9, boxHeight: 9, padding: 9});

// There are hundreds of charts, so each exists only while it is near the window.
const makers = new WeakMap();
const watcher = new IntersectionObserver(entries => {
  for (const {target, isIntersecting} of entries) {
    Chart.getChart(target.firstChild)?.destroy();
    if (isIntersecting) new Chart(target.firstChild, makers.get(target)());
  }
}, {rootMargin: '600px'});

function figure(title, remark, makeChart) {
  const frame = element('div', {className: 'canvas'}, element('canvas', {role: 'img', ariaLabel: title}));
  makers.set(frame, makeChart);
  watcher.observe(frame);
  return element('figure', {}, element('figcaption', {}, title, note(remark)), frame);
}

function forgetFigures() {
  watcher.disconnect();
  Object.values(Chart.instances).forEach(chart => chart.destroy());
}

// name writes a value in ticks and tooltips. Without values, the library places the ticks.
function axis(title, {values, name = short, ...options} = {}) {
  return {
    type: 'linear',
    title: {display: true, text: title},
    ticks: {callback: name, maxRotation: 0},
    afterBuildTicks: scale => {
      if (values) scale.ticks = values.filter(v => v >= scale.min && v <= scale.max).map(value => ({value}));
    },
    ...options,
  };
}

// Ticked at 1, 2 and 5 times the powers of ten, and just wide enough for the data.
function logAxis(title, data, options) {
  const values = Array.from({length: 36}, (_, i) => [1, 2, 5][i % 3] * 10 ** (Math.floor(i / 3) - 6));
  const min = values.findLast(value => value < Math.min(...data) / 1.05);
  const max = values.find(value => value > Math.max(...data) * 1.05);
  return axis(title, {type: 'logarithmic', min, max, values, ...options});
}

const line = (label, colour, data, options) => ({
  label, data, borderColor: colour, backgroundColor: colour,
  showLine: true, borderWidth: 1.5, pointRadius: 0, pointStyle: 'line', ...options,
});

// A point's own tip, if it has one, leads its tooltip.
function plot(datasets, x, y) {
  const label = ({dataset, raw}) =>
    `${raw.tip ?? dataset.label}: ${x.ticks.callback(raw.x)}, ${y.ticks.callback(raw.y)}`;
  return {
    type: 'scatter',
    data: {datasets},
    options: {
      scales: {x, y},
      interaction: {mode: 'nearest', intersect: false},
      plugins: {tooltip: {callbacks: {label, title: () => ''}}},
    },
  };
}
