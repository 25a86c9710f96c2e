"""The one language of the prompt, scripts and the browser, made from declared verbs."""
