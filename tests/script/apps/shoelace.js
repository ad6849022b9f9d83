// A sign-up form made of stock Shoelace elements.
import "@shoelace-style/shoelace/dist/themes/light.css";
import "@shoelace-style/shoelace/dist/shoelace.js";

document.getElementById("app").innerHTML = `
  <h1>Sign up</h1>
  <form>
    <sl-input name="user" label="User name" help-text="Letters only" required clearable></sl-input>
    <sl-input name="secret" label="Password" type="password" password-toggle></sl-input>
    <sl-textarea name="about" label="About you" rows="1"></sl-textarea>
    <sl-select name="tea" label="Tea" value="assam">
      <sl-option value="assam">Assam</sl-option>
      <sl-option value="nilgiri">Nilgiri</sl-option>
    </sl-select>
    <sl-checkbox name="terms">I accept the terms</sl-checkbox>
    <sl-switch name="news">Send me news</sl-switch>
    <sl-radio-group name="size" label="Cup" value="small">
      <sl-radio value="small">Small</sl-radio>
      <sl-radio value="large">Large</sl-radio>
    </sl-radio-group>
    <sl-button id="review">Review</sl-button>
  </form>
  <sl-dropdown>
    <sl-button slot="trigger" caret>More</sl-button>
    <sl-menu><sl-menu-item>Print</sl-menu-item><sl-menu-item>Share</sl-menu-item></sl-menu>
  </sl-dropdown>
  <sl-icon-button library="system" name="x-lg"></sl-icon-button>
  <sl-tab-group>
    <sl-tab slot="nav" panel="terms">Terms</sl-tab>
    <sl-tab slot="nav" panel="privacy">Privacy</sl-tab>
    <sl-tab-panel name="terms">Be kind.</sl-tab-panel>
    <sl-tab-panel name="privacy">We keep nothing.</sl-tab-panel>
  </sl-tab-group>
  <sl-details summary="Questions">Write to us.</sl-details>
  <sl-alert>Your account is ready.</sl-alert>
  <sl-dialog label="Create the account?">
    You can close it at any time.
    <sl-button slot="footer" id="create">Create</sl-button>
  </sl-dialog>`;

const dialog = document.querySelector("sl-dialog");
document.getElementById("review").addEventListener("click", () => dialog.show());
document.getElementById("create").addEventListener("click", () => {
  window.saved = Object.fromEntries(new FormData(document.querySelector("form")));
  dialog.hide();
  document.querySelector("sl-alert").show();
});
