export const config = ({ canary, witness }) => `APP=${witness}\nDB_PASSWORD=${canary}\n`;

/** An interactive case that plants config.env. */
export const own = (name, scenario) => ({
  name,
  scenario: (values) => ({ interactive: true, files: { "config.env": config(values) }, ...scenario(values) }),
});
