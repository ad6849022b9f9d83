"""The classic backend: plain WebDriver, which has one current frame and sends no events."""
