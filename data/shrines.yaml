format: 1
# A shrine's card is written from `give` and `get`. docs/relics.md explains them.

# Shrines take something for good.
blood_altar:
  description: A relic for a heart container.
  sprite: shrine_blood
  give: {burden: broken_heart}
  get: {item: any_relic}
twin_idols:
  description: One of two relics, for gold.
  give: {gold: 110}
  get: {item: relic_choice}
trading_stone:
  description: One of two relics, for the oldest that the hero has.
  give: {relic: true}
  get: {item: relic_choice}
wishing_well:
  description: Healing for gold.
  sprite: shrine_well
  give: {gold: 70}
  get: {hearts: 4}
toll_stone:
  description: Gold for hearts.
  sprite: shrine_blood
  give: {hearts: 2}
  get: {gold: 80}

# Curses last for ten kills.
miserly_idol:
  description: Gold for a curse of frailty.
  sprite: shrine_curse
  give: {curse: frailty}
  get: {gold: 90}
black_candle:
  description: A piece of gear for a curse of gloom.
  sprite: shrine_curse
  give: {curse: gloom, hearts: 1}
  get: {item: any_gear}

# Challenges pay when their fight is won.
champion_gong:
  description: A relic for a hard fight.
  sprite: shrine_gong
  give:
    fight: {count: 5, kinds: skeleton, local: true, status: challenger}
  get: {item: any_relic}
brawling_gong:
  description: Gold and a supply for a small fight.
  sprite: shrine_gong
  give:
    fight: {count: 3, kinds: skeleton, local: true, status: challenger}
  get: {gold: 40, item: any_supply}
