import { createApp, h, reactive, ref } from "vue";
import { createVuetify } from "vuetify";
import {
  VApp,
  VAutocomplete,
  VBtn,
  VCard,
  VCombobox,
  VDatePicker,
  VDialog,
  VOtpInput,
  VRangeSlider,
  VRating,
  VSelect,
  VSlider,
  VSwitch,
  VTreeview,
} from "vuetify/components";
import { aliases, mdi } from "vuetify/iconsets/mdi-svg";
import "vuetify/styles";
import { CITIES, COLOURS, FRUITS, GRID, SIZES, TREE, app, start } from "./shared/form.js";

const model = reactive(
  start("fruit city colours size date volume price rating alerts folders code tags"),
);
const open = ref(false);
const bind = (field) => ({
  modelValue: model[field],
  "onUpdate:modelValue": (value) => (model[field] = value),
});

const form = () => [
  h(VSelect, { label: "Fruit", items: FRUITS, ...bind("fruit") }),
  h(VAutocomplete, { label: "City", items: CITIES, ...bind("city") }),
  h(VSelect, { label: "Colours", items: COLOURS, multiple: true, ...bind("colours") }),
  h(VCombobox, { label: "Tags", multiple: true, chips: true, ...bind("tags") }),
  h(VSlider, { label: "Volume", name: "Volume", step: 1, ...bind("volume") }),
  h(VRangeSlider, { label: "Price", name: "Price", step: 1, ...bind("price") }),
  h(VRating, { role: "radiogroup", "aria-label": "Rating", ...bind("rating") }),
  h(VSwitch, { label: "Alerts", ...bind("alerts") }),
  h(VOtpInput, bind("code")),
  h(VBtn, { text: "Choose a size", onClick: () => (open.value = true) }),
  h(VTreeview, {
    items: TREE,
    itemValue: "key",
    selectable: true,
    selectStrategy: "classic",
    openAll: true,
    ...bind("folders"),
  }),
  h(VDatePicker, {
    modelValue: new Date(`${model.date}T00:00`),
    // Swedish dates are in ISO form.
    "onUpdate:modelValue": (day) => (model.date = day.toLocaleDateString("sv")),
  }),
  h(
    VDialog,
    { modelValue: open.value, "onUpdate:modelValue": (value) => (open.value = value), width: 400 },
    () =>
      h(VCard, { title: "Order" }, () =>
        h(VSelect, { label: "Size", items: SIZES, ...bind("size") }),
      ),
  ),
];

createApp(() => h(VApp, () => h("div", { style: GRID }, form())))
  .use(
    createVuetify({
      icons: { defaultSet: "mdi", aliases, sets: { mdi } },
      theme: { defaultTheme: "light" },
    }),
  )
  .mount(app);
window.model = () => JSON.parse(JSON.stringify(model));
