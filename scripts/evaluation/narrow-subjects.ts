// Subreddits that stand for a user's own categories. Both lists were fixed before any was measured.

/** The figures that are reported come from these. Nothing is tuned on them. */
export const REPORTED_SUBJECTS = `
  AppalachianTrail AutoDetailing BackYardChickens Buddhism chess Coffee couchsurfing Cricket
  diabetes DnD Dogtraining Guitar LearnJapanese resumes SkincareAddiction stopsmoking VPN
  weddingplanning wine yoga`
  .trim()
  .split(/\s+/);

/** The constants in src/labels are chosen on these. */
export const TUNING_SUBJECTS = `
  ADHD Canning CarAV cocktails Disneyland flying islam litecoin magicTCG navy Parenting piano
  PlantedTank poker rawdenim RealEstate running Scotch SEO slowcooking SQL starcraft SuggestALaptop
  Supplements Swimming TEFL tennis TinyHouses Watches`
  .trim()
  .split(/\s+/);
