import flatpickr from "flatpickr";
import "flatpickr/dist/flatpickr.css";
import { app } from "./shared/form.js";

app.innerHTML = `<p><label>Date <input id="date"></label> <label>Due <input id="due"></label></p>`;
const options = { dateFormat: "d/m/Y", defaultDate: new Date(2024, 2, 5) };
const date = flatpickr("#date", { ...options, allowInput: true });
// By default the field is read-only, and only the calendar sets it.
const due = flatpickr("#due", options);
const iso = ({ selectedDates: [day] }) => (day ? flatpickr.formatDate(day, "Y-m-d") : null);
window.model = () => ({ date: iso(date), due: iso(due) });
